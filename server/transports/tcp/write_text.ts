import { Buffer } from "node:buffer";
import type { Writable } from "node:stream";

/** Writes text. What has to wait is kept as bytes, which count truly and cost the collector little. */
export function writeText(stream: Writable, text: string, encoding: "utf8" | "latin1"): void {
  if (stream.writableLength === 0) return void stream.write(text, encoding);
  // A slice of the shared pool would keep the whole pool alive.
  const bytes = Buffer.allocUnsafeSlow(Buffer.byteLength(text, encoding));
  bytes.write(text, encoding);
  stream.write(bytes);
}
