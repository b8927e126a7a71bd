/** Turns what a terminal sends for each key into the key. */

/**
 * One character of text, in its own case, or a key's name: one from the tables below, `escape`, or
 * `ctrl-<key>`. A character that was pasted is `paste:<it>`: text for a line, and never a key.
 */
export type Key = string;

/** Has the terminal mark where a paste begins and ends, or stop doing so. */
export const MARK_PASTES = { on: "\x1b[?2004h", off: "\x1b[?2004l" } as const;

const ESCAPE = "\x1b";
const [PASTE_START, PASTE_END] = ["\x1b[200~", "\x1b[201~"];
const MAX_SEQUENCE_LENGTH = 16;
/** More at once were pasted, and are spaces. As keys, each would look for a word to complete. */
const MOST_TABS = 4;

const CONTROLS: Readonly<Record<string, Key>> = {
  "\r": "enter",
  "\n": "enter",
  "\t": "tab",
  "\b": "backspace",
  "\x7f": "backspace",
};

/** What an escape and a character mean: that key with Alt. */
const WITH_ALT: Readonly<Record<string, Key>> = {
  "\b": "ctrl-w",
  "\x7f": "ctrl-w",
  b: "ctrl-left",
  f: "ctrl-right",
};

/** By the last character of a sequence, or by its number if it ends in a tilde. */
const SEQUENCES: Readonly<Record<string, Key>> = {
  A: "up",
  B: "down",
  C: "right",
  D: "left",
  H: "home",
  F: "end",
  M: "enter",
  Z: "backtab",
  1: "home",
  3: "delete",
  4: "end",
  5: "pageup",
  6: "pagedown",
  7: "home",
  8: "end",
};

/** Whether the key is a character of text. */
export function isCharacter(key: Key): boolean {
  return [...key].length === 1;
}

/** The text that a key puts into a line, whether it was typed or pasted. */
export function textOf(key: Key): string {
  return isCharacter(key) ? key : key.startsWith("paste:") ? key.slice("paste:".length) : "";
}

/** Reads keys from text that may be split anywhere. Sequences that it does not know are dropped. */
export class KeyDecoder {
  #sequence = "";
  #afterReturn = false;
  /** Within a paste. `gap` follows a line's end, which becomes a space only between two texts. */
  #paste: "start" | "text" | "gap" | null = null;

  /** An escape has come with nothing after it. If that lasts some 50 ms, call {@link flush}. */
  get waiting(): boolean {
    return this.#sequence === ESCAPE && !this.#paste;
  }

  push(text: string): Key[] {
    // Ctrl-C by itself is the way out of a paste whose end was lost.
    if (text === "\x03") this.#paste = null;
    const pasted = text.split("\t").length - 1 > MOST_TABS;
    return [...pasted ? text.replaceAll("\t", " ") : text].flatMap((char) => this.#take(char));
  }

  /** Takes a lone escape for the Escape key. */
  flush(): Key[] {
    if (!this.waiting) return [];
    this.#sequence = "";
    return ["escape"];
  }

  #take(char: string): Key[] {
    const afterReturn = this.#afterReturn;
    this.#afterReturn = char === "\r";
    if (this.waiting && Object.hasOwn(WITH_ALT, char)) {
      return this.flush().map(() => WITH_ALT[char]);
    }
    if (this.waiting && char !== "[" && char !== "O") return [...this.flush(), ...this.#take(char)];
    if (this.#sequence !== "" && char >= " " && char <= "~") return this.#continue(char);
    this.#sequence = char === ESCAPE ? char : "";
    if (char === ESCAPE || char === "\0" || (char === "\n" && afterReturn)) return [];
    if (this.#paste) return this.#pasted(char);
    if (Object.hasOwn(CONTROLS, char)) return [CONTROLS[char]];
    if (char <= "\x1a") return [`ctrl-${String.fromCharCode(char.charCodeAt(0) + 96)}`];
    return /\p{Cc}/u.test(char) ? [] : [char];
  }

  #pasted(char: string): Key[] {
    const before = this.#paste;
    if (/\p{Cc}/u.test(char)) {
      if (before === "text") this.#paste = "gap";
      return [];
    }
    this.#paste = "text";
    return before === "gap" ? ["paste: ", `paste:${char}`] : [`paste:${char}`];
  }

  #continue(char: string): Key[] {
    const sequence = this.#sequence;
    // The Linux console doubles the bracket for F1 to F5.
    if (sequence === ESCAPE || char < "@" || char === "[" && sequence.length === 2) {
      this.#sequence = (sequence + char).slice(0, MAX_SEQUENCE_LENGTH);
      return [];
    }
    this.#sequence = "";
    if (sequence + char === PASTE_START) this.#paste = "start";
    if (sequence + char === PASTE_END) this.#paste = null;
    if (this.#paste || sequence.endsWith("[[")) return [];
    const key = SEQUENCES[char === "~" ? parseInt(sequence.slice(2)) : char];
    // After the semicolon, 3 is Alt and 5 is Ctrl.
    if ((key === "left" || key === "right") && /;[35]$/.test(sequence)) return [`ctrl-${key}`];
    return key ? [key] : [];
  }
}
