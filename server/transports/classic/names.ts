/** Names for clients that cannot be asked again, and for clients that choke on some. */
import { isRefusal } from "../../../games/contract/game.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { cleanName, isBotName, plainText } from "../../../protocol/names.ts";

const LARGEST_NUMBER = 999_999;

/** The nearest to `typed` that is allowed as a name and ends in `suffix`, if anything is left. */
export function allowedName(typed: string, suffix = ""): string | null {
  const letters = [...plainText(typed).normalize("NFC").replace(/\s+/g, " ").trim()];
  const cleaned = cleanName(letters.slice(0, LIMITS.nameLength - suffix.length).join(""));
  return isRefusal(cleaned) ? null : cleaned.name + suffix;
}

/** Numbers the classic players of one server, so that the first name tried is nearly always free. */
export class NameMaker {
  #last = 0;

  /** Each failure doubles the stride, which soon clears any run of names that are taken. */
  next(stem: string, failures: number): string {
    this.#last = (this.#last + 2 ** failures - 1) % LARGEST_NUMBER + 1;
    const name = allowedName(stem, ` ${this.#last}`) ?? String(this.#last);
    // With the stem "Bot", no plain number would ever be accepted.
    return isBotName(name) ? allowedName(stem, ` #${this.#last}`) ?? name : name;
  }
}

/** A Swing label obeys text that begins with `<html>`, and would even fetch its images. */
export function swingLabel(text: string): string {
  return text.replaceAll("<", "‹");
}
