import { Buffer, isUtf8 } from "node:buffer";
import type { Wire } from "../../../../actors/connection/codec.ts";
import { type Key, KeyDecoder } from "../../../../terminal/keys.ts";

const ESCAPE_MS = 100;
/** The start of a UTF-8 character, at the end of bytes that are read as Latin-1. */
const UNFINISHED = /([\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})$/;

/** Turns the bytes of a terminal that sends each key, split anywhere, into keys. */
export class KeyReader {
  readonly #wire: Wire;
  readonly #decode: (bytes: Uint8Array) => string;
  readonly #press: (keys: readonly Key[]) => void;
  readonly #keys = new KeyDecoder();
  #unfinished = Buffer.alloc(0);

  constructor(
    wire: Wire,
    decode: (bytes: Uint8Array) => string,
    press: (keys: readonly Key[]) => void,
  ) {
    this.#wire = wire;
    this.#decode = decode;
    this.#press = press;
  }

  read(more: Uint8Array): void {
    const bytes = Buffer.concat([this.#unfinished, more]);
    const end = bytes.length - (UNFINISHED.exec(bytes.toString("latin1"))?.[0].length ?? 0);
    const whole = isUtf8(bytes.subarray(0, end)) ? end : bytes.length;
    this.#unfinished = Buffer.from(bytes.subarray(whole));
    this.#press(this.#keys.push(this.#decode(bytes.subarray(0, whole))));
    if (this.#keys.waiting) {
      this.#wire.setTimer("escape", ESCAPE_MS, () => this.#press(this.#keys.flush()));
    }
  }
}
