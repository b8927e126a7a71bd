import { LIMITS } from "../../../../protocol/limits.ts";
import { isCharacter, type Key } from "../../../../terminal/keys.ts";
import { clip, fill, widthOf } from "../../../../terminal/layout.ts";
import { type LineEditor, remembered } from "../../../../terminal/line_editor.ts";
import { echo } from "../../../../terminal/speech.ts";
import type { LineHost } from "./terminal.ts";

const PROMPT = "> ";
const ERASE_ROW = "\r\x1b[K";
const MOST_CHOICES = 60;

/** The last row of a terminal that sends keys: what is being typed, which all output goes above. */
export class PromptLine {
  #history: readonly string[] = [];
  #editor: LineEditor;
  /** The row as the terminal shows it, up to the caret if that is at its end. Null: it shows none. */
  #shown: string | null = null;

  constructor(private readonly host: LineHost) {
    this.#editor = this.#newEditor();
  }

  get typing(): boolean {
    return this.#editor.text !== "";
  }

  print(lines: readonly string[]): void {
    this.hide();
    this.host.charset.write(lines.join("\r\n") + "\r\n");
    this.draw();
  }

  /** What was typed before a password was asked for, or after, is no part of it. */
  restart(visible: boolean): void {
    this.#editor = this.#newEditor();
    if (visible) this.draw();
  }

  press(keys: readonly Key[], isOpen: () => boolean): void {
    for (const [index, key] of keys.entries()) {
      if (!isOpen()) return;
      // An escape and a character at once are that key with Alt.
      if (!isCharacter(key) || keys[index - 1] !== "escape") this.#press(key);
    }
    if (isOpen()) this.draw();
  }

  hide(): void {
    if (this.#shown) this.host.charset.write(this.host.spoken ? "\r\n" : ERASE_ROW);
    this.#shown = null;
  }

  /** A character that is added at the end is only echoed, which is what a screen reader wants. */
  draw(): void {
    const { spoken, columns } = this.host;
    const { line: whole, caret } = this.#editor.draw(spoken ? "" : PROMPT, columns);
    const line = clip(whole, columns);
    const back = widthOf(line) - caret;
    const shown = this.#shown;
    this.#shown = back > 0 ? "\0" : line;
    if (back > 0) this.host.charset.write(`${ERASE_ROW}${line}\x1b[${back}D`);
    else if (shown === null) this.host.charset.write(line);
    else if (shown !== line) {
      const echoed = spoken || line.startsWith(shown) ? echo(shown, line) : null;
      this.host.charset.write(echoed ?? ERASE_ROW + line);
    }
  }

  #press(key: Key): void {
    const { host } = this;
    const { text } = this.#editor;
    if (key === "enter" || key === "ctrl-c") {
      const secret = host.secret;
      if (host.spoken) this.draw();
      else this.hide();
      const kept = host.spoken ? "" : PROMPT + (secret ? "" : text);
      host.charset.write(`${kept}${key === "enter" ? "" : "^C"}\r\n`);
      this.#shown = null;
      if (key === "enter" && !secret && !host.listener.isSecret(text)) {
        this.#history = remembered(this.#history, text);
      }
      this.#editor = this.#newEditor();
      if (key === "enter") host.line(text);
      else host.interrupt();
    } else if (key === "ctrl-d" && text === "") host.endOfInput();
    else if (key === "ctrl-l") {
      this.host.charset.write("\x1b[H\x1b[2J");
      this.#shown = null;
    } else {
      this.#editor.press(key === "ctrl-d" ? "delete" : key);
      const { choices } = this.#editor;
      if (choices.length > 0) this.print(fill(choices.slice(0, MOST_CHOICES), host.columns, 2));
    }
  }

  #newEditor(): LineEditor {
    return this.host.editor({ maxLength: LIMITS.lineBytes, history: this.#history });
  }
}
