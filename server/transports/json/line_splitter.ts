import { LIMITS } from "../../../protocol/limits.ts";

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;

export interface LineSink {
  /** The bytes are valid only during the call. */
  line(bytes: Uint8Array): void;
  /** A line over the limit has ended. `start` is how it began. */
  tooLong(start: Uint8Array): void;
  /** So much has come with no line end that none is to be expected. Nothing more is reported. */
  endless(): void;
}

/** Cuts a stream into lines. It never keeps more than one line's limit, and nothing between lines. */
export class LineSplitter {
  #kept: Uint8Array | null = null;
  /** How long the unfinished line is, of which only the start may be kept. */
  #length = 0;

  constructor(private readonly sink: LineSink) {}

  push(bytes: Uint8Array): void {
    let start = 0;
    while (start < bytes.length && this.#length < LIMITS.unendedLineBytes) {
      const end = bytes.indexOf(LINE_FEED, start);
      if (end !== -1 && this.#length === 0 && end - start < LIMITS.unendedLineBytes) {
        this.#emit(bytes.subarray(start, end), end - start);
      } else {
        this.#keep(bytes.subarray(start, end === -1 ? undefined : end));
        if (this.#length >= LIMITS.unendedLineBytes) return this.sink.endless();
        if (end === -1) return;
        this.end();
      }
      start = end + 1;
    }
  }

  /** The start of a line whose end has not come. */
  get unfinished(): Uint8Array | null {
    return this.#kept?.subarray(0, this.#length) ?? null;
  }

  dropUnfinished(): void {
    this.#kept = null;
    this.#length = 0;
  }

  /** Takes what is unfinished as a whole line. */
  end(): void {
    const kept = this.#kept;
    const length = this.#length;
    if (!kept || length >= LIMITS.unendedLineBytes) return;
    this.dropUnfinished();
    this.#emit(kept.subarray(0, length), length);
  }

  #keep(bytes: Uint8Array): void {
    const kept = this.#kept ??= new Uint8Array(LIMITS.lineBytes + 1);
    if (this.#length < kept.length) {
      kept.set(bytes.subarray(0, kept.length - this.#length), this.#length);
    }
    this.#length += bytes.length;
  }

  #emit(bytes: Uint8Array, length: number): void {
    const ending = length === bytes.length && bytes[length - 1] === CARRIAGE_RETURN ? 1 : 0;
    if (length - ending > LIMITS.lineBytes) this.sink.tooLong(bytes);
    else this.sink.line(bytes);
  }
}
