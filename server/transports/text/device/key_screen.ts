/** The screen of a real-time match: single keys in, and a picture redrawn in place. */
import type { Wire } from "../../../../actors/connection/codec.ts";
import { LIMITS } from "../../../../protocol/limits.ts";
import { isCharacter, type Key } from "../../../../terminal/keys.ts";
import { clip } from "../../../../terminal/layout.ts";
import type { LineEditor } from "../../../../terminal/line_editor.ts";
import { repaint, SHOW_CURSOR, toRows } from "../../../../terminal/repaint.ts";
import type { LineHost } from "./terminal.ts";

const ALTERNATE_SCREEN = "\x1b[?1049h\x1b[H\x1b[2J";
const NORMAL_SCREEN = "\x1b[H\x1b[2J\x1b[?1049l";

const FRAME_MS = 50;
const REFRESH_MS = 500;
const LOG_LINES = 6;
const MAX_COMMAND_LENGTH = 2 * LIMITS.chatLength;

/** What the screen shows, and what its keys do. */
export interface Scene {
  picture(): { readonly board: readonly string[]; readonly legend: readonly string[] };
  takes(key: Key): boolean;
  press(key: Key): void;
  /** Asks for a whole view, which brings its countdowns up to date. */
  refresh(): void;
}

export class KeyScreen {
  #shown: readonly string[] = [];
  #log: string[] = [];
  /** Why the last key or command was refused, until the next key. */
  #refusal: readonly string[] = [];
  /** A long answer, which covers the board until the next key. */
  #page: readonly string[] | null = null;
  /** The command line, while it is open. */
  #command: LineEditor | null = null;
  #frameDue = false;
  #drawnAt = -Infinity;
  #closed = false;

  constructor(
    private readonly wire: Wire,
    private readonly host: LineHost,
    private readonly scene: Scene,
  ) {
    host.charset.write(ALTERNATE_SCREEN);
    this.redraw();
    this.#refreshLater();
  }

  /** Puts back the screen as it was. A terminal with only one is left with it blank. */
  close(): void {
    this.#closed = true;
    for (const timer of ["frame", "refresh"]) this.wire.cancelTimer(timer);
    this.host.charset.write(NORMAL_SCREEN + SHOW_CURSOR);
  }

  /** Adds to the last few lines under the board. */
  log(lines: readonly string[]): void {
    const fresh = lines.filter((line) => line !== "" && line !== this.#log.at(-1));
    this.#log = [...this.#log, ...fresh].slice(-LOG_LINES);
    this.redraw();
  }

  refuse(lines: readonly string[]): void {
    this.#refusal = lines;
    this.redraw();
  }

  cover(page: readonly string[]): void {
    this.#page = page;
    this.redraw();
  }

  resized(): void {
    this.#shown = [];
    this.redraw();
  }

  /** Draws soon. Whatever else changes until then costs nothing more. */
  redraw(): void {
    if (this.#frameDue || this.#closed) return;
    this.#frameDue = true;
    const delayMs = Math.max(0, this.#drawnAt + FRAME_MS - this.wire.now());
    this.wire.setTimer("frame", delayMs, () => this.#draw());
  }

  #refreshLater(): void {
    this.wire.setTimer("refresh", REFRESH_MS, () => {
      this.#refreshLater();
      this.scene.refresh();
    });
  }

  press(keys: readonly Key[]): void {
    for (const key of keys) {
      if (this.#closed) return;
      if (this.host.secret) this.#command ??= this.#open("");
      if (key === "ctrl-l") this.resized();
      else if (this.#command) this.#edit(this.#command, key);
      else this.#play(isCharacter(key) ? key.normalize("NFKC").toLowerCase() : key);
    }
  }

  #play(key: Key): void {
    const covered = this.#page !== null;
    this.#page = null;
    this.#refusal = [];
    if (key === "/") this.#command = this.#open("");
    // A slip from the keys beside it must not give the match up, so Enter has to confirm.
    else if (key === "q") this.#command = this.#open("leave");
    else if (key === "ctrl-c") this.host.interrupt();
    else if (key === "ctrl-d") this.host.endOfInput();
    else if (key === "enter" && covered) this.host.line("");
    else this.scene.press(key);
    this.redraw();
  }

  #edit(command: LineEditor, key: Key): void {
    if (key === "enter") {
      this.#command = null;
      this.host.line(command.text);
    } else if (key === "escape" || key === "ctrl-c") {
      this.#command = null;
      if (this.host.secret) this.host.interrupt();
    } else command.press(key);
    this.redraw();
  }

  #open(text: string): LineEditor {
    return this.host.editor({ text, maxLength: MAX_COMMAND_LENGTH });
  }

  #draw(): void {
    this.#frameDue = false;
    this.#drawnAt = this.wire.now();
    const { secret, columns } = this.host;
    const editor = this.#command ?? (secret ? this.#open("") : null);
    const typing = editor?.draw(secret ? "> " : "/", columns);
    const lines = this.#compose(typing?.line).map((line) => clip(line, columns));
    const codes = repaint(this.#shown, { lines, caret: typing?.caret });
    this.#shown = lines;
    if (codes) this.host.charset.write(codes);
  }

  /** Always `rows` lines: a page, or the board and as much of the log as fits, then the keys. */
  #compose(typed: string | undefined): string[] {
    const { rows } = this.host;
    const { board, legend } = this.scene.picture();
    const foot = typed ? [typed] : this.#page ? [] : legend;
    const height = Math.max(0, rows - foot.length);
    const head = [...board, ...this.#refusal.length > 0 ? this.#refusal : [""]];
    const body = this.#page ?? [...head, ...this.#log.slice(-Math.max(1, height - head.length))];
    return [...toRows(body, height), ...foot].slice(-rows);
  }
}
