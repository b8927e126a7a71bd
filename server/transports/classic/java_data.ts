/** The encodings of Java's `DataOutputStream`. */
import { Buffer } from "node:buffer";
import { LIMITS } from "../../../protocol/limits.ts";
import { type Cut, GARBAGE, OVERSIZED } from "./frame_reader.ts";

const COUNT_BYTES = 2;

/** As `writeUTF`: a byte count, then each UTF-16 unit on its own, with NUL in two bytes. */
export function javaString(text: string): Uint8Array {
  const bytes: number[] = [];
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit > 0 && unit < 0x80) bytes.push(unit);
    else if (unit < 0x800) bytes.push(0xc0 | unit >> 6, 0x80 | unit & 0x3f);
    else bytes.push(0xe0 | unit >> 12, 0x80 | unit >> 6 & 0x3f, 0x80 | unit & 0x3f);
  }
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

  const units: number[] = [];
  for (let index = COUNT_BYTES; index < length;) {
    const lead = bytes[index++];
    const following = lead < 0x80 ? 0 : lead >> 5 === 0b110 ? 1 : lead >> 4 === 0b1110 ? 2 : null;
    if (following === null || index + following > length) return GARBAGE;
    let unit = lead & [0x7f, 0x1f, 0x0f][following];
    for (const end = index + following; index < end; index++) {
      if (bytes[index] >> 6 !== 0b10) return GARBAGE;
      unit = unit << 6 | bytes[index] & 0x3f;
    }
    units.push(unit);
  }
  return { frame: String.fromCharCode(...units), length };
}
