import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Sender } from "ws";
import { textFrame } from "../../../../server/transports/web/text_frame.ts";

Deno.test("text frames are byte for byte those of ws, at each boundary of length", () => {
  const lengths = [0, 1, 125, 126, 127, 255, 256, 65_535, 65_536, 200_000];
  const texts = lengths.flatMap((length) => ["x", "é", "宝", "🙂"].map((c) => c.repeat(length)));
  for (const text of texts) {
    const bytes = Buffer.from(text);
    const expected = Buffer.concat(Sender.frame(bytes, { fin: true, opcode: 1, mask: false }));
    assert.ok(expected.equals(Buffer.from(textFrame(text), "latin1")), text.slice(0, 2));
    assert.equal(textFrame(bytes), textFrame(text));
  }
});
