/** Tells the user what happens in their room. */
import { type Game, isDuel, type OnTurn } from "../../../games/contract/game.ts";
import type { Reader } from "../../../games/contract/text.ts";
import type { Cell } from "../../../games/kit/grid.ts";
import { type Known, roomNow } from "../../../protocol/known.ts";
import type { Update } from "../../../protocol/messages.ts";
import type { State } from "../../../protocol/records.ts";
import {
  describeAbsence,
  describeClocks,
  describeNext,
  describeOffer,
  describeTerms,
  present,
  timeFace,
} from "../../../protocol/terms.ts";
import { describeFixture, describeKept } from "../../../protocol/tournament_wording.ts";
import { describePace, withRating } from "../../../terminal/terms.ts";
import { speak } from "../../../terminal/speech.ts";
import {
  describeResult,
  describeRoomChanges,
  describeTurn,
  describeWait,
  describeWaiting,
} from "../../../terminal/wording.ts";
import { chatLines } from "./chat.ts";
import { MatchScene } from "./match_scene.ts";
import type { Session } from "./session.ts";

const NAMES_AT_START = 6;
/** Few enough to leave the board on the screen. */
const EARLIER_LINES = 8;

export class Narrator {
  game: Game | undefined;
  /** When the next typed action may go, in a game that paces them. */
  nextActionAt = 0;
  #scene: MatchScene | null = null;
  /** Kept between updates, so that one costs no more in a room of fifty than in a room of two. */
  #reader: Reader | null = null;
  /** The board or advice that was printed last, so that it is not printed twice running. */
  #printed = "";

  constructor(private readonly session: Session) {}

  get state(): State | null {
    return this.session.known.room;
  }

  /** Every change is worth a board: there are two seats, and they take turns. */
  get showsEveryMove(): boolean {
    return this.game !== undefined && isDuel(this.game) && !this.game.text.keys;
  }

  /** Follows a change of state or of settings, with the terminal in the mode that they call for. */
  restage(): void {
    this.#reader = null;
    const { terminal, wantsKeys, catalog } = this.session;
    this.game = this.state ? catalog.rulesOf(this.state) : undefined;
    const live = wantsKeys && !terminal.spoken && this.state?.status === "playing" &&
      this.game?.text.keys;
    this.#scene = live ? this.#scene ?? new MatchScene(this.session) : null;
    terminal.stage(this.#scene);
    terminal.screen?.redraw();
  }

  onState(known: Known): void {
    const state = this.state!;
    const before = known.room?.room === state.room ? known.room : null;
    if (!before) this.#printed = "";
    const reader = this.session.readerOf(state);
    if (!before) this.session.terminal.print("", this.title(state, reader));
    else this.session.terminal.print(...describeRoomChanges(before, state, reader));
    const next = describeNext(state, reader.t);
    if (next && next !== (before && describeNext(before, reader.t))) {
      this.session.terminal.print(next);
    }
    const goesOn = before?.status === state.status && before.match === state.match;
    if (state.status === "playing" && !goesOn) this.#announce(state, reader);
    if (state.status === "playing" && before?.paused && !state.paused) {
      this.session.tell("unpaused");
    }
    if (state.status === "waiting" && goesOn) this.#showWait(state, reader);
    else if (state.status !== "over" || !goesOn) this.#show(state, reader);
    // Another seat may number the same lines otherwise.
    if (!before || before.seat === state.seat) {
      this.#showMissedChat(before ? known.chat.at(-1)?.line ?? 0 : 0);
    }
  }

  onUpdate(before: State, update: Update): void {
    const [state, { game }] = [this.state!, this];
    const { terminal } = this.session;
    const reader = this.#reader = update.players || !this.#reader
      ? this.session.readerOf(state)
      : this.#reader;
    const told = terminal.screen ? { ...reader, singleKeys: true } : reader;
    const news = (update.events ?? []).flatMap((event) => game?.text.describe?.(event, told) ?? []);
    terminal.print(...describeRoomChanges(before, state, reader), ...news);
    // Whoever has just sat down or got up is told their seat by the state that follows.
    const seated = state.players.some(({ name }) => name === this.session.known.identity?.name);
    const settled = seated === (state.seat !== null);
    if (state.status === "waiting" && state.view === null && settled) this.#showWait(state, reader);
    if (state.status !== "playing") return;
    terminal.screen?.redraw();
    // In a real-time duel by lines, what is worth a sentence is worth seeing too.
    if (this.showsEveryMove || news.length > 0 && game && isDuel(game)) {
      this.#showBoard(state, reader);
    } else if (state.seat !== null && update.turn === state.seat) {
      this.#showTurn(state.seat, reader);
    }
  }

  /** Shows the room as it is now, even if it has not changed. */
  showAgain(cursor?: Cell): void {
    if (!this.state) return;
    this.#printed = "";
    this.#show(this.state, { ...this.session.readerOf(this.state), cursor });
  }

  /** If the match in view keeps the user from one of these entries' matches. */
  warning(entries: Known["entries"]): string | null {
    const { known, language } = this.session;
    const seats = known.seats.map(({ listing }) => listing);
    return describeKept({ entries, seats }, this.state, language);
  }

  title(state: State, { t, paint }: Reader): string {
    const { session } = this;
    const notes = [
      state.role === "host" ? "screen.host" : state.seat === null && "room.watching",
      state.private && "room.private",
      state.seeded && "room.seeded",
      state.paused && "room.paused",
    ].flatMap((key) => key ? session.t(key) : []).concat(
      describeTerms(state, t),
      state.slow || state.options?.bankMs ? describePace(state, t) : [],
    );
    const fixture = describeFixture(state, session.language);
    const game = t("name");
    const room = session.t("room.title", { room: state.room, game });
    const title = paint("bold", fixture ? `${game} - ${fixture}` : room);
    return notes.length === 0 ? title : `${title} (${notes.join(t("list.separator"))})`;
  }

  #announce(state: State, { t }: Reader): void {
    const { session } = this;
    const names = present(state).map(withRating);
    if (names.length > NAMES_AT_START) {
      names.splice(NAMES_AT_START, Infinity, `+${names.length - NAMES_AT_START}`);
    }
    this.#printed = "";
    session.replay = null;
    session.tell("match.players", { names: names.join(t("list.separator")) });
    if (state.seat === null) return;
    if (session.token) session.advise("token", { token: session.token });
    // A screen lists its keys.
    if (!session.terminal.screen) session.terminal.print(t("moves"));
  }

  #show(state: State, reader: Reader): void {
    const { session } = this;
    if (state.status === "waiting") {
      if (isAboutToStart(state) && !state.players.some(({ wish }) => wish)) return;
      session.terminal.print(describeWaiting(state, reader)[0]);
      this.#printed = "";
      return this.#showWait(state, reader);
    }
    this.#showBoard(state, reader);
    if (state.paused) session.tell("paused");
    if (!state.result) return;
    session.terminal.print(...describeResult(state.result, reader));
    const going = ["leave", "quit"].includes(session.runner.asked?.type ?? "");
    if (!state.tournament && !going) session.advise(adviceAfter(state));
  }

  #showWait(state: State, reader: Reader): void {
    const absence = describeAbsence(state, reader.t);
    if (absence && this.#isNews(absence)) this.session.terminal.print(absence);
    if (isAboutToStart(state)) return;
    const advice = state.tournament ? null : adviceFor(state);
    const wait = describeWait(state, reader);
    if (!this.#isNews(wait + advice)) return;
    this.session.terminal.print(wait);
    if (advice) this.session.advise(advice, { room: state.room });
  }

  #showBoard(state: State, reader: Reader): void {
    const { terminal } = this.session;
    if (!this.game || state.view === null || terminal.screen) return;
    const { text } = this.game;
    const board = terminal.spoken ? speak(text, state.view, reader) : text.draw(state.view, reader);
    if (!this.#isNews(board.join("\n"))) return;
    if (!terminal.spoken) terminal.printLines(["", ...board, ...board.at(-1) === "" ? [] : [""]]);
    const turn = state.turns ?? state.turn;
    if (state.status === "playing" && turn !== undefined) this.#showTurn(turn, reader);
    // A listener cannot skip ahead, so the turn comes first.
    if (terminal.spoken) terminal.printLines(board);
  }

  #showTurn(turn: OnTurn, reader: Reader): void {
    const { known, wire, terminal } = this.session;
    const { t, paint } = reader;
    const state = roomNow(known, wire.now())!;
    const kept = this.warning(known.entries);
    const notes = [kept, state.banksMs && describeClocks(state, t), describeOffer(state, t)]
      .flatMap((note) => note ?? []);
    const clock = state.turnMsLeft
      ? t("sentence.gap") + paint("dim", t("turn.clock", { time: timeFace(state.turnMsLeft, t) }))
      : "";
    terminal.print(...notes, describeTurn(turn, reader) + clock);
  }

  #showMissedChat(after: number): void {
    const { session } = this;
    const missed = session.known.chat.filter(({ line }) => line > after).slice(-EARLIER_LINES);
    if (missed.length > 0) session.advise("earlier_chat");
    session.terminal.printLines(
      missed.flatMap((line) => chatLines(session, { type: "chat", ...line })),
    );
  }

  #isNews(text: string): boolean {
    const news = text !== this.#printed;
    this.#printed = text;
    return news;
  }
}

function isAboutToStart({ players, seats, screen }: State): boolean {
  if (screen && !seats.dropIn) return false;
  const enough = seats.dropIn ? seats.min : seats.max;
  return players.length >= enough &&
    players.every(({ ready, connected }) => connected && (ready || !seats.needsReady));
}

function adviceAfter({ seat, screen, role }: State): string {
  if (role === "host") return "advice.again";
  if (seat === null && !role) return "advice.watched";
  if (role) return "screen.you_are_next";
  return screen ? "screen.again_by_host" : "advice.over";
}

function adviceFor({ players, seats, seat, host, screen, role }: State): string | null {
  if (role === "host") return "advice.host";
  if (role || screen && seat !== null) return null;
  if (seat === null) return players.length < seats.max ? "advice.join" : null;
  if (players.length < seats.min) return "advice.invite";
  if (!seats.needsReady) return host === seat ? "advice.start" : null;
  return players.some((player) => player.seat === seat && player.ready) ? null : "advice.ready";
}
