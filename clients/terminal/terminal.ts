/** The real terminal: raw keys in, changed lines out, and everything put back at the end. */
import { type Key, KeyDecoder, MARK_PASTES } from "../../terminal/keys.ts";
import { repaint } from "../../terminal/repaint.ts";
import type { App } from "./app.ts";
import type { Size } from "./screen.ts";
import type { Speaker } from "./speaker.ts";

/** The alternate screen, with no wrapping at the right edge. */
const TAKE_OVER = "\x1b[?1049h\x1b[?7l\x1b[?25l" + MARK_PASTES.on;
const HAND_BACK = MARK_PASTES.off + "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";
const ESCAPE_MS = 50;
const FRAME_MS = 16;
const USUAL_SIZE = { columns: 80, rows: 24 };

export interface TerminalHandlers extends Pick<App, "frame" | "speech" | "press"> {
  /** Ctrl-C, a signal, or a terminal that has gone. */
  interrupt(signal: "SIGINT" | "SIGTERM" | "SIGHUP" | "SIGQUIT"): void;
}

export class Terminal {
  readonly #cleanups: (() => void)[] = [];
  #shown: readonly string[] = [];
  #size = sizeNow();
  #frameTimer?: ReturnType<typeof setTimeout>;
  #escapeTimer?: ReturnType<typeof setTimeout>;
  #open = true;

  /** With a `speaker`, the screen is not taken over and nothing is redrawn. */
  constructor(private readonly handlers: TerminalHandlers, private readonly speaker?: Speaker) {
    // An uncaught error is printed after these, so it lands on the normal screen.
    for (const event of ["unload", "error", "unhandledrejection"]) {
      const restore = (): void => this.restore();
      addEventListener(event, restore);
      this.#cleanups.push(() => removeEventListener(event, restore));
    }
    const windows = Deno.build.os === "windows";
    const signals = windows
      ? ["SIGINT"] as const
      : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
    for (const signal of signals) this.#on(signal, () => handlers.interrupt(signal));
    if (!windows) this.#on("SIGWINCH", () => this.redraw());
    Deno.stdin.setRaw(true);
    this.#write(speaker ? MARK_PASTES.on : TAKE_OVER);
    this.#read();
    this.redraw();
  }

  /** Draws soon. Whatever else changes until then costs nothing more. */
  redraw(): void {
    if (this.#open) this.#frameTimer ??= setTimeout(() => this.#draw(), FRAME_MS);
  }

  restore(): void {
    if (!this.#open) return;
    this.#open = false;
    clearTimeout(this.#frameTimer);
    clearTimeout(this.#escapeTimer);
    this.#write(this.speaker ? `${MARK_PASTES.off}\r\n` : HAND_BACK);
    try {
      Deno.stdin.setRaw(false);
    } catch {
      // After a hang-up there is no terminal left to put back.
    }
    for (const cleanup of this.#cleanups) cleanup();
  }

  #on(signal: Deno.Signal, listener: () => void): void {
    Deno.addSignalListener(signal, listener);
    this.#cleanups.push(() => Deno.removeSignalListener(signal, listener));
  }

  async #read(): Promise<void> {
    const text = new TextDecoder();
    const keys = new KeyDecoder();
    const buffer = new Uint8Array(1024);
    while (this.#open) {
      const size = await Deno.stdin.read(buffer).catch(() => null);
      if (size === null) return this.handlers.interrupt("SIGHUP");
      clearTimeout(this.#escapeTimer);
      this.#press(keys.push(text.decode(buffer.subarray(0, size), { stream: true })));
      if (keys.waiting) this.#escapeTimer = setTimeout(() => this.#press(keys.flush()), ESCAPE_MS);
    }
  }

  #press(keys: readonly Key[]): void {
    for (const key of keys) {
      if (!this.#open) return;
      if (key === "ctrl-c") this.handlers.interrupt("SIGINT");
      else if (key === "ctrl-l") {
        this.#shown = [];
        this.speaker?.forget();
      } else this.handlers.press(key);
    }
    this.redraw();
  }

  #draw(): void {
    this.#frameTimer = undefined;
    const size = sizeNow();
    if (this.speaker) return this.#write(this.speaker.say(this.handlers.speech(size)));
    if (size.columns !== this.#size.columns || size.rows !== this.#size.rows) this.#shown = [];
    this.#size = size;
    const frame = this.handlers.frame(size);
    this.#write(repaint(this.#shown, frame));
    this.#shown = frame.lines;
  }

  #write(text: string): void {
    let bytes = new TextEncoder().encode(text);
    try {
      while (bytes.length > 0) bytes = bytes.subarray(Deno.stdout.writeSync(bytes));
    } catch {
      this.handlers.interrupt("SIGHUP");
    }
  }
}

function sizeNow(): Size {
  try {
    const size = Deno.consoleSize();
    return size.columns > 0 && size.rows > 0 ? size : USUAL_SIZE;
  } catch {
    return USUAL_SIZE;
  }
}
