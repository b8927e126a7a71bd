/** The two ways to show and play a match: with the game's own code, or through the server's. */
import type { Game } from "../../games/contract/game.ts";
import { type Cell, type Direction, DIRECTIONS, sameCell, toward } from "../../games/kit/grid.ts";
import { parseLine, type Picking } from "../../games/contract/text.ts";
import { plainText } from "../../protocol/names.ts";
import { speak } from "../../terminal/speech.ts";
import type { State } from "../sdk/mod.ts";
import { bind, type Binding, poll, type Prompt, type Shell } from "./screen.ts";

export interface Board {
  draw(state: State): readonly string[];
  /** The keys of a running match. */
  bindings(state: State): Binding[];
  /** Drops what is left of a typed line. */
  interrupt?(): void;
  close(): void;
}

/** A board with more rows than this does not fit a screen, so it has an overview. */
const LARGE_BOARD_ROWS = 16;
const LEAP = 10;
const LEAPS: Record<string, Direction> = {
  pageup: "up",
  pagedown: "down",
  home: "left",
  end: "right",
};

/** A game that this client has the code of. */
export class KnownBoard implements Board {
  #cursor: Cell | null = null;
  #picked: Cell[] = [];
  #overview = false;
  /** A real-time position changes faster than it can be heard, so it is told when asked for. */
  #told: { readonly match?: string; readonly lines: readonly string[] } | null = null;
  /** The actions of a typed line that are still to be sent. */
  #plan: readonly unknown[] = [];

  constructor(private readonly shell: Shell, private readonly game: Game) {}

  draw(state: State): readonly string[] {
    if (this.shell.spoken) return this.#speak(state);
    const { picking, draw } = this.game.text;
    const pointing = picking && state.status === "playing" && !this.#overview;
    const cursor = pointing ? this.#cursorOn(picking, state) : undefined;
    const reader = { ...this.shell.reader(state), singleKeys: true };
    return draw(state.view, { ...reader, cursor, picked: this.#picked });
  }

  bindings(state: State): Binding[] {
    const { picking } = this.game.text;
    const { ask } = this.shell;
    const move: Prompt = { label: "ui.move", once: true, submit: (line) => this.#type(line) };
    const listen = bind("enter", "position", () => this.shell.log(this.#position(state)));
    return [
      ...this.shell.spoken ? [listen] : picking ? this.#cursorBindings(picking, state) : [],
      bind("/", "type", () => ask(move)),
    ];
  }

  interrupt(): void {
    this.#plan = [];
  }

  close(): void {
    this.#plan = [];
  }

  #position(state: State): string[] {
    const reader = { ...this.shell.reader(state), cursor: this.#cursor ?? undefined };
    return speak(this.game.text, state.view, reader);
  }

  #speak(state: State): readonly string[] {
    const live = state.status === "playing" && state.turn === undefined;
    if (!live || this.#told?.match !== state.match) {
      this.#told = { match: state.match, lines: this.#position(state) };
    }
    return this.#told!.lines;
  }

  #cursorOn(picking: Picking<unknown, unknown>, { view }: State): Cell {
    const { rows, cols } = picking.size(view);
    const { row, col } = this.#cursor ?? { row: rows >> 1, col: cols >> 1 };
    return { row: Math.max(0, Math.min(rows - 1, row)), col: Math.max(0, Math.min(cols - 1, col)) };
  }

  #cursorBindings(picking: Picking<unknown, unknown>, state: State): Binding[] {
    const cursor = this.#cursorOn(picking, state);
    const go = (direction: Direction, distance: number): void => {
      this.#cursor = toward(cursor, direction, distance);
      this.#overview = false;
    };
    const bindings: Binding[] = [{
      keys: DIRECTIONS,
      legend: [this.shell.t("keyboard.arrows"), "key:select"],
      run: (key) => go(key as Direction, 1),
    }, { keys: Object.keys(LEAPS), run: (key) => go(LEAPS[key], LEAP) }];
    if (state.seat !== null && !this.#overview) {
      bindings.push(bind(["enter", " "], "pick", () => this.#pick(picking, cursor, state)));
    }
    if (this.#picked.length > 0) bindings.push(bind("escape", "back", () => this.#picked = []));
    if (picking.size(state.view).rows > LARGE_BOARD_ROWS) {
      bindings.push(bind("m", "map", () => this.#overview = !this.#overview));
    }
    return bindings;
  }

  #pick(picking: Picking<unknown, unknown>, cell: Cell, { view, seat }: State): void {
    const again = this.#picked.some((picked) => sameCell(picked, cell));
    this.#picked = again ? [] : [...this.#picked, cell];
    const action = again ? null : picking.action(this.#picked, view, seat!);
    if (action === null) return;
    this.#picked = [];
    this.shell.attempt(this.shell.client.act(action));
  }

  async #type(line: string): Promise<unknown> {
    const { client, clock } = this.shell;
    const { state } = client;
    if (!state?.view) return;
    const { paceMs } = this.game.text;
    const typed = parseLine(this.game.text, line, state.view, state.seat);
    // The server has the words for what is not a move.
    if (!typed) return await client.request("act", { text: line });
    if ("show" in typed) {
      this.#cursor = typed.show ?? this.#cursor;
      this.#overview = typed.show === null;
      this.#told = null;
      return;
    }
    const plan = this.#plan = typed.actions;
    for (const [index, action] of plan.entries()) {
      if (index > 0) await new Promise<void>((go) => clock.after(paceMs?.(state.options) ?? 0, go));
      if (this.#plan !== plan) return;
      await client.act(action);
    }
  }
}

const REMOTE_FRAME_MS = 100;
const REMOTE_EVENTS_MS = 500;

/** A game that only the server knows: it draws the board, words the events, and reads the moves. */
export class RemoteBoard implements Board {
  #lines: readonly string[] = [];
  #drawn: State | null = null;
  readonly #stops: (() => void)[];

  /** `told` is how far the events need no telling. */
  constructor(private readonly shell: Shell, private told: Pick<State, "match" | "seq">) {
    this.#stops = [
      poll(shell.clock, REMOTE_FRAME_MS, () => this.#look()),
      poll(shell.clock, REMOTE_EVENTS_MS, () => this.#narrate()),
    ];
  }

  close(): void {
    for (const stop of this.#stops) stop();
  }

  async #look(): Promise<void> {
    const { client, redraw } = this.shell;
    if (client.state === this.#drawn) return;
    const { state, lines = [] } = await client.request("look", { text: true });
    this.#drawn = state;
    this.#lines = lines.map(plainText);
    redraw();
  }

  async #narrate(): Promise<void> {
    const { client, games, log } = this.shell;
    const { game, match, seq } = client.state!;
    const after = match === this.told.match ? this.told.seq : 0;
    // The server plays a match again to word it, which is too much for every tick of a real-time one.
    if (!match || seq <= after || games.words(game)?.text.keys?.length !== 0) return;
    const page = this.told = await client.request("moves", { cursor: String(after), text: true });
    log(page.items.flatMap(({ lines = [] }) => lines.map(plainText)));
  }

  draw(state: State): readonly string[] {
    const { spoken } = this.shell;
    return spoken
      ? speak({ draw: () => this.#lines }, null, this.shell.reader(state))
      : this.#lines;
  }

  bindings({ seat }: State): Binding[] {
    const { ask, client } = this.shell;
    const submit = (text: string): Promise<unknown> => client.request("act", { text });
    const type = bind(["enter", "/"], "type", () => ask({ label: "ui.move", submit }));
    return seat === null ? [] : [type];
  }
}
