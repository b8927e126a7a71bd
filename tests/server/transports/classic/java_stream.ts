import assert from "node:assert/strict";
import { cutJavaString } from "../../../../server/transports/classic/java_data.ts";
import type { Link } from "./harness.ts";

/** Reads as a `DataInputStream` does, and fails where that would throw or block. */
export class JavaStream {
  #offset = 0;

  constructor(readonly link: Link) {}

  get available() {
    return this.link.bytes.length - this.#offset;
  }

  string() {
    const cut = cutJavaString(this.link.bytes.subarray(this.#offset));
    assert.ok(cut && "frame" in cut, "a Java string is next");
    this.#offset += cut.length;
    return cut.frame!;
  }

  /** All that is left, as strings. */
  strings() {
    const strings = [];
    while (this.available > 0) strings.push(this.string());
    return strings;
  }

  int() {
    return this.link.bytes.readInt32BE((this.#offset += 4) - 4);
  }
}
