import { Buffer } from "node:buffer";

/** A tail up to this long, as in a room where nothing happens, takes less memory as a string. */
const LONGEST_HEAD = 512;
/** UTF-8 takes at most this for one unit of a string. */
const MOST_BYTES_A_UNIT = 3;
const COMMA = 0x2c;

/**
 * A room's last entries, which are so far only in the log. They last for seconds, so as strings
 * they would be a third of what the collector has to copy. As bytes they are none of it.
 */
export class Tail {
  entries = 0;
  /** The log position of the first. */
  position = 0;
  #head = "";
  #rest: Buffer | null = null;
  #length = 0;

  /** As `entriesText` gives it. */
  get text(): string {
    return this.#head + (this.#rest?.toString("utf8", 0, this.#length) ?? "");
  }

  add(text: string, entries: number, position: number): void {
    if (this.entries === 0) {
      this.position = position;
      this.#head = text;
    } else if (!this.#rest && this.#head.length + text.length < LONGEST_HEAD) {
      this.#head = [this.#head, text].join();
    } else {
      const rest = this.#withRoomFor(1 + text.length * MOST_BYTES_A_UNIT);
      rest[this.#length++] = COMMA;
      this.#length += rest.write(text, this.#length);
    }
    this.entries += entries;
  }

  #withRoomFor(more: number): Buffer {
    const needed = this.#length + more;
    if (this.#rest && needed <= this.#rest.length) return this.#rest;
    const larger = Buffer.allocUnsafeSlow(needed + Math.max(this.#length, LONGEST_HEAD));
    if (this.#rest) larger.set(this.#rest);
    return this.#rest = larger;
  }
}
