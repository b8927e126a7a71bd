import { Buffer } from "node:buffer";

const NO_BYTES = Buffer.alloc(0);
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
  #bytes = NO_BYTES;
  #length = 0;

  /** As `entriesText` gives it. */
  get text(): string {
    return this.#bytes.toString("utf8", 0, this.#length);
  }

  add(text: string, entries: number, position: number): void {
    const most = this.#length + 1 + text.length * MOST_BYTES_A_UNIT;
    if (most > this.#bytes.length) this.#grow(this.#length + 1 + Buffer.byteLength(text));
    if (this.entries === 0) this.position = position;
    else this.#bytes[this.#length++] = COMMA;
    this.#length += this.#bytes.write(text, this.#length);
    this.entries += entries;
  }

  #grow(needed: number): void {
    if (needed <= this.#bytes.length) return;
    const larger = Buffer.allocUnsafeSlow(Math.max(needed, 2 * this.#bytes.length));
    larger.set(this.#bytes);
    this.#bytes = larger;
  }
}
