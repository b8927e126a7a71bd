import type { KeyBinding } from "../../games/contract/text.ts";
import {
  describeAbsence,
  describeClocks,
  describeNext,
  describeOffer,
  describeTerms,
  isHost,
  mayKick,
  offersTo,
  openRequests,
  seatNamed,
} from "../../protocol/terms.ts";
import { describeFixture } from "../../protocol/tournament_wording.ts";
import { wrap } from "../../terminal/layout.ts";
import { describeMoves } from "../../terminal/news.ts";
import { describePace, wordFor } from "../../terminal/terms.ts";
import {
  describeResult,
  describeRoomChanges,
  describeTurn,
  describeWaiting,
  keyLegend,
} from "../../terminal/wording.ts";
import { allPages } from "../pages.ts";
import type { Change, RequestType, State } from "../sdk/mod.ts";
import { type Board, KnownBoard, RemoteBoard } from "./board.ts";
import { offerSeat } from "./offer_seat.ts";
import { bind, type Binding, poll, type Screen, type Shell, type Size } from "./screen.ts";

/** The list of moves goes back over so many updates, which is what `allPages` reads. */
const LISTED_UPDATES = 4096;

const BOT_LEVELS = ["easy", "normal", "hard"] as const;
const RANKING_PLACES = 5;
/** How often countdowns are brought up to date. */
const COUNTDOWN_MS = 1000;

/** A room, from the wait through the match to its result. */
export class RoomScreen implements Screen {
  readonly room: string;
  readonly #board: Board;
  readonly #stops: (() => void)[];
  /** The state that the log has told of. */
  #told: State;
  /** `q` was pressed in a match. A slip of the finger must not give it up. */
  #leaving = false;

  constructor(private readonly shell: Shell, state: State) {
    const { room } = this.#told = state;
    const game = shell.games.code(state.game);
    this.room = room;
    this.#board = game ? new KnownBoard(shell, game) : new RemoteBoard(shell, state);
    if (!game) shell.attempt(shell.games.refresh());
    this.#stops = [
      shell.client.on("state", (state) => state?.room === room && this.#changed(state)),
      shell.client.on("update", (change) => this.#narrate(change)),
      poll(shell.clock, COUNTDOWN_MS, async () => {
        const state = this.#state;
        if (describeClocks(state, shell.t)) shell.redraw();
        const ticking = state.status === "playing" && Object.hasOwn(state.view ?? {}, "msLeft");
        if (ticking && !shell.spoken) await shell.client.request("look");
      }),
    ];
  }

  get #state(): State {
    return this.shell.client.state!;
  }

  get #keys(): readonly KeyBinding<unknown>[] {
    return this.shell.games.words(this.#state.game)?.text.keys ?? [];
  }

  title(): string {
    const state = this.#state;
    const name = wordFor("name", state.game, this.shell.reader(state).t);
    const { t } = this.shell;
    const watching = state.seat === null
      ? [t(state.role === "host" ? "screen.host" : "ui.watching")]
      : [];
    const pace = state.slow || state.options.bankMs ? describePace(state, t) : [];
    const where = describeFixture(state, this.shell.client.language) ?? state.room;
    return [name, where, ...describeTerms(state, t), ...pace, ...watching].join(" - ");
  }

  draw({ columns, rows }: Size): string[] {
    const { t, paint } = this.shell;
    const state = this.#state;
    const reader = this.shell.reader(state);
    if (state.view === null) {
      const lines = [
        "",
        ...describeWaiting(state, reader),
        describeNext(state, t) ?? "",
        state.tournament ? "" : describeAbsence(state, t) ?? t("ui.invite", { room: state.room }),
      ];
      return wrap(lines.join("\n"), columns);
    }
    const board = this.#board.draw(state);
    if (state.result) {
      // On a small screen the result matters more than the bottom of the board.
      const result = wrap(describeResult(state.result, reader, RANKING_PLACES).join("\n"), columns);
      return [...result, ...board.length + result.length < rows ? [""] : [], ...board];
    }
    const turn = state.turns ?? state.turn;
    let line = turn === undefined ? null : describeTurn(turn, reader);
    if (state.paused) line = paint("yellow", t("ui.paused"));
    if (this.#leaving && state.seat !== null) line = paint("yellow", t("ui.leaving"));
    // A listener hears the clocks at each move only, and the turn first.
    const { spoken, client } = this.shell;
    const clocks = describeClocks(spoken ? state : client.stateNow!, t);
    const notes = [line, clocks, describeOffer(state, t), describeNext(state, t)]
      .flatMap((one) => one ?? []);
    return spoken ? [...notes, ...board] : [...board, ...notes];
  }

  bindings(): Binding[] {
    const state = this.#state;
    const { client } = this.shell;
    const send = (key: string, type: RequestType): Binding =>
      bind(key, type, () => {
        this.#leaving = false;
        return client.request(type);
      });
    const me = state.players.find(({ seat }) => seat === state.seat);
    const rules = this.#rules(state);
    const submit = (name: string): Promise<unknown> | void => this.#kick(name);
    const kick =
      mayKick(state) && state.players.some(({ seat, left }) => !left && seat !== state.seat)
        ? [bind("k", "kick", () => this.shell.ask({ label: "ui.kick", submit }))]
        : [];
    if (state.status === "playing") {
      const open = openRequests(state);
      if (this.#leaving) {
        return [
          ...open.includes("abort") ? [send("a", "abort")] : [],
          ...me ? [send("r", "resign")] : [],
          send("l", "leave"),
          send("p", "park"),
          bind("escape", "back", () => this.#leaving = false),
        ];
      }
      const leave = me && !me.out && !state.seats.dropIn || open.includes("abort")
        ? bind("q", "leave", () => this.#leaving = true)
        : send("q", "leave");
      const single = this.#keys.map(({ key, action }) => ({
        keys: [key, key.toUpperCase()],
        run: (): unknown => {
          this.#board.interrupt?.();
          // A key pressed while the connection is down would be stale by the time it is back.
          return client.status.type === "online" && client.act(action);
        },
      }));
      return [
        ...me ? single : [],
        ...this.#board.bindings(state),
        ...open.filter((type) => type !== "abort").map((type) =>
          send(type === "draw" ? "=" : "<", type)
        ),
        ...offersTo(state).length > 0
          ? [bind("!", "decline", () => client.request("decline", { room: state.room }))]
          : [],
        ...kick,
        ...rules,
        leave,
      ];
    }
    const bindings: Binding[] = [];
    if (state.status === "over") {
      const asks = state.screen ? isHost(state) : me && !me.rematch && !state.tournament;
      if (asks) bindings.push(send("r", "rematch"));
    } else if (!me && !state.role) {
      bindings.push(bind("j", "join", () => offerSeat(this.shell, state.room)));
    } else {
      bindings.push(send("p", "park"));
      const { min, max, needsReady } = state.seats;
      const seated = state.players.length;
      if (needsReady && me && !me.ready) bindings.push(send("r", "ready"));
      if (isHost(state) && seated >= min && (seated < max || state.screen)) {
        bindings.push(send("s", "start"));
      }
      bindings.push(...kick);
      if (isHost(state) && seated < max) {
        bindings.push({
          keys: ["1", "2", "3"],
          legend: ["1 2 3", "key:bot"],
          run: (key) => client.request("bot", { level: BOT_LEVELS[Number(key) - 1] }),
        });
      }
    }
    return [...bindings, ...rules, send("q", "leave")];
  }

  legend(): string[] {
    const state = this.#state;
    return state.status === "playing" && state.seat !== null && !this.#leaving
      ? keyLegend(this.#keys, this.shell.reader(state))
      : [];
  }

  close(): void {
    this.#board.close();
    for (const stop of this.#stops) stop();
  }

  #kick(name: string): Promise<unknown> | void {
    const { client, log, t } = this.shell;
    const seat = client.state ? seatNamed(client.state, name) : undefined;
    return seat === undefined
      ? log([t("nobody_seated", { name })])
      : client.request("kick", { seat });
  }

  #rules({ game, match }: State): Binding[] {
    if (!this.shell.games.words(game)) return [];
    const rules = bind("?", "rules", () => this.shell.showRules(game));
    return match ? [rules, bind("#", "moves", () => this.#showMoves(this.#state))] : [rules];
  }

  async #showMoves(state: State): Promise<void> {
    const { client, games, cover, t } = this.shell;
    const game = games.code(state.game);
    const start = String(Math.max(0, state.seq - LISTED_UPDATES));
    if (state.seq > LISTED_UPDATES / 4) this.shell.log([t("moves.reading")]);
    const moves = await allPages((cursor) =>
      client.request("moves", { cursor: cursor ?? start, text: !game || state.seats.dropIn })
    );
    const lines = describeMoves(moves, game, this.shell.reader(state));
    cover(lines.join("\n") || t("moves.none"), "\n");
  }

  #changed(state: State): void {
    this.shell.log(describeRoomChanges(this.#told, state, this.shell.reader(state)));
    this.#told = state;
    if (state.status !== "playing") this.#leaving = false;
  }

  #narrate({ state, events }: Change): void {
    const describe = this.shell.games.code(state.game)?.text.describe;
    const reader = this.shell.reader(state);
    this.shell.log(events.flatMap((event) => describe?.(event, reader) ?? []));
  }
}
