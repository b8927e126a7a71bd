import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { GARBAGE, OVERSIZED } from "../../../../server/transports/classic/frame_reader.ts";
import {
  cutJavaString,
  javaInts,
  javaString,
} from "../../../../server/transports/classic/java_data.ts";

/** What `DataOutputStream.writeUTF` of OpenJDK 17 wrote. */
const VECTORS = [
  ["", "0000"],
  ["RESIGN", "000652455349474e"],
  ["\0", "0002c080"],
  ["\x7f\x80", "00037fc280"],
  ["Não", "00044ec3a36f"],
  ["\u07ff\u0800", "0005dfbfe0a080"],
  ["等", "0003e7ad89"],
  ["\uffff", "0003efbfbf"],
  ["😀", "0006eda0bdedb880"],
  ["\ud83d", "0003eda0bd"],
];
/** What its `readUTF` threw on. */
const MALFORMED = ["0004f09f9880", "000180", "0001c3", "0002c341", "0002e7ad", "0003e7ad41"];

Deno.test("strings and integers are written as Java writes them", () => {
  for (const [text, hex] of VECTORS) {
    assert.equal(Buffer.from(javaString(text)).toString("hex"), hex);
  }
  assert.equal(Buffer.from(javaInts([-1, 1, 10503])).toString("hex"), "ffffffff0000000100002907");
});

Deno.test("Java's strings are read once they are whole, and what Java refuses is garbage", () => {
  for (const [frame, hex] of VECTORS) {
    const bytes = Buffer.from(hex, "hex");
    assert.deepEqual(cutJavaString(bytes), { frame, length: bytes.length });
    assert.equal(cutJavaString(bytes.subarray(0, -1)), null);
  }
  for (const hex of MALFORMED) assert.equal(cutJavaString(Buffer.from(hex, "hex")), GARBAGE);
  assert.equal(cutJavaString(Buffer.from("1001", "hex")), OVERSIZED);
});
