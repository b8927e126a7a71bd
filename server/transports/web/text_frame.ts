import { Buffer } from "node:buffer";
import type { Chunk } from "../../../actors/connection/codec.ts";

const FINAL_TEXT = 0x81;
/** In place of a length, these say that it follows in two bytes, or in eight. */
const IN_TWO_BYTES = 126;
const IN_EIGHT_BYTES = 127;

/** A room's viewers get the same text one after another. */
let last = { text: "", frame: frameHeader(0) };

/**
 * A server's text frame (RFC 6455, section 5.2), one character to a byte. A turn's frames then join
 * into a single write, where `ws` would queue two pieces for each.
 */
export function textFrame(chunk: Chunk): string {
  if (chunk === last.text) return last.frame;
  const ascii = typeof chunk === "string" && Buffer.byteLength(chunk) === chunk.length;
  const payload = ascii ? chunk : Buffer.from(chunk).toString("latin1");
  const frame = frameHeader(payload.length) + payload;
  if (typeof chunk === "string") last = { text: chunk, frame };
  return frame;
}

export function frameHeader(length: number): string {
  if (length < IN_TWO_BYTES) return String.fromCharCode(FINAL_TEXT, length);
  if (length <= 0xffff) {
    return String.fromCharCode(FINAL_TEXT, IN_TWO_BYTES, length >> 8, length & 0xff);
  }
  const bytes = Buffer.alloc(10);
  bytes.set([FINAL_TEXT, IN_EIGHT_BYTES]);
  bytes.writeBigUInt64BE(BigInt(length), 2);
  return bytes.toString("latin1");
}
