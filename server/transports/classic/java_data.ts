/** The encodings of Java's `DataOutputStream`. */
import { Buffer } from "node:buffer";
import { MUtf8Decoder, MUtf8Encoder } from "mutf-8";
import { LIMITS } from "../../../protocol/limits.ts";
import { type Cut, GARBAGE, OVERSIZED } from "./frame_reader.ts";

const COUNT_BYTES = 2;
const decoder = new MUtf8Decoder("mutf-8", { fatal: true, ignoreBOM: true });

/** As `writeUTF`: a byte count, then the text in Java's own variant of UTF-8. */
export function javaString(text: string): Uint8Array {
  const bytes = new MUtf8Encoder().encode(text);
  const frame = Buffer.alloc(COUNT_BYTES + bytes.length);
  frame.writeUInt16BE(bytes.length);
  frame.set(bytes, COUNT_BYTES);
  return frame;
}

/** As `writeInt`, for each. */
export function javaInts(values: readonly number[]): Uint8Array {
  const bytes = Buffer.alloc(4 * values.length);
  values.forEach((value, index) => bytes.writeInt32BE(value, 4 * index));
  return bytes;
}

/** As `readUTF`, which is the framing of both Java clients that use it. */
export function cutJavaString(bytes: Buffer): Cut {
  if (bytes.length < COUNT_BYTES) return null;
  const count = bytes.readUInt16BE();
  if (count > LIMITS.lineBytes) return OVERSIZED;
  const length = COUNT_BYTES + count;
  if (bytes.length < length) return null;
  try {
    return { frame: decoder.decode(bytes.subarray(COUNT_BYTES, length)), length };
  } catch {
    return GARBAGE;
  }
}
