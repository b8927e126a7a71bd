/** Assembles lines from a terminal's bytes, and applies the corrections typed into them. */
import { LIMITS } from "../../../protocol/limits.ts";
import type { Key } from "../../../terminal/keys.ts";
import { charactersOf } from "../../../terminal/layout.ts";

const NUL = 0x00;
const CTRL_C = 0x03;
const CTRL_D = 0x04;
const LF = 0x0a;
const CR = 0x0d;

export interface LineSink {
  /** Null for a line that was over the limit. */
  line(bytes: Uint8Array | null): void;
  interrupt(): void;
  endOfInput(): void;
}

/** A line ends in CR LF, CR NUL, CR or LF, however the packets fall. */
export class LineAssembler {
  /** How much has come since the last line end. */
  unendedBytes = 0;
  readonly #sink: LineSink;
  #bytes: number[] = [];
  #afterReturn = false;

  constructor(sink: LineSink) {
    this.#sink = sink;
  }

  push(byte: number): void {
    const afterReturn = this.#afterReturn;
    this.#afterReturn = byte === CR;
    if (afterReturn && (byte === LF || byte === NUL)) return;
    if (byte === CR || byte === LF) return this.#end();
    if (byte === CTRL_C) {
      this.clear();
      return this.#sink.interrupt();
    }
    if (byte === CTRL_D && this.#bytes.length === 0) return this.#sink.endOfInput();
    this.unendedBytes++;
    if (byte !== NUL && this.#bytes.length <= LIMITS.lineBytes) this.#bytes.push(byte);
  }

  /** Takes what has come for a whole line, as at the end of input. */
  flush(): void {
    if (this.#bytes.length > 0) this.#end();
  }

  /** Forgets the unfinished line. */
  clear(): void {
    this.#bytes = [];
    this.unendedBytes = 0;
  }

  #end(): void {
    const bytes = this.#bytes;
    this.#bytes = [];
    this.unendedBytes = 0;
    this.#sink.line(bytes.length > LIMITS.lineBytes ? null : Uint8Array.from(bytes));
  }
}

/** Applies an erasing key to a line's characters. False if the key is not one. */
export function erase(characters: string[], key: Key | undefined): boolean {
  if (key === "backspace") characters.pop();
  else if (key === "ctrl-u") characters.length = 0;
  else if (key === "ctrl-w") {
    while (characters.at(-1) === " ") characters.pop();
    characters.length = characters.lastIndexOf(" ") + 1;
  } else return false;
  return true;
}

const ERASING_KEYS = new Map<string, Key>([
  ["\b", "backspace"],
  ["\x7f", "backspace"],
  ["\x15", "ctrl-u"],
  ["\x17", "ctrl-w"],
]);

/** The line as it was meant, from a terminal that leaves the editing to us. */
export function applyErasures(typed: string): string {
  if (!/\p{Cc}/u.test(typed)) return typed;
  const kept: string[] = [];
  for (const character of charactersOf(typed)) {
    if (!erase(kept, ERASING_KEYS.get(character))) kept.push(character);
  }
  return kept.join("");
}
