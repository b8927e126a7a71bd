import { LIMITS } from "../../protocol/limits.ts";
import { isCharacter, type Key } from "../../terminal/keys.ts";
import { charactersOf, widthOf } from "../../terminal/layout.ts";

export interface Prompt {
  /** The key of a string. */
  readonly label: string;
  readonly text?: string;
  /** Shown as stars. */
  readonly secret?: boolean;
  /** Stands in place of the screen while the prompt is open. */
  help?(columns: number): readonly string[];
  /** It stays closed after a refusal, since the keys are needed for play. */
  readonly once?: boolean;
  /** If it is refused, the prompt opens again with its text. */
  submit(text: string): Promise<unknown> | void;
}

const MAX_LENGTH = 2 * LIMITS.chatLength;

/** A line that is being typed. */
export class LineEditor {
  #before: string;
  #after = "";

  constructor(readonly prompt: Prompt) {
    this.#before = prompt.text ?? "";
  }

  get text(): string {
    return this.#before + this.#after;
  }

  press(key: Key): void {
    const last = charactersOf(this.#before).at(-1) ?? "";
    const [next = ""] = charactersOf(this.#after);
    if (key === "backspace" || key === "left") {
      this.#before = this.#before.slice(0, this.#before.length - last.length);
      if (key === "left") this.#after = last + this.#after;
    } else if (key === "delete" || key === "right") {
      this.#after = this.#after.slice(next.length);
      if (key === "right") this.#before += next;
    } else if (key === "home" || key === "ctrl-a") [this.#before, this.#after] = ["", this.text];
    else if (key === "end" || key === "ctrl-e") [this.#before, this.#after] = [this.text, ""];
    else if (key === "ctrl-u") this.#before = "";
    else if (key === "ctrl-w") this.#before = this.#before.replace(/\S*\s*$/, "");
    else if (isCharacter(key) && this.text.length < MAX_LENGTH) this.#before += key;
  }

  /** The line, scrolled so that the caret is within `columns`, and the caret's column. */
  draw(label: string, columns: number): { line: string; caret: number } {
    const shown = (text: string): string[] =>
      charactersOf(text).map((char) => this.prompt.secret ? "*" : char);
    const before = shown(this.#before).slice(-columns);
    while (before.length > 0 && widthOf(label + before.join("")) >= columns) before.shift();
    const head = label + before.join("");
    return { line: head + shown(this.#after).join(""), caret: widthOf(head) };
  }
}
