import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { alignedText } from "../../../../server/transports/classic/aligned_text.ts";
import { cutShot } from "../../../../server/transports/classic/battleship.ts";
import { FrameReader, type Framing } from "../../../../server/transports/classic/frame_reader.ts";
import { cutJavaString, javaString } from "../../../../server/transports/classic/java_data.ts";
import { cutLine } from "../../../../server/transports/classic/tictactoe.ts";
import { cutCommand } from "../../../../server/transports/classic/treasure.ts";
import type { Wire } from "../../../../actors/connection/codec.ts";
import { fuzzing } from "../../../support/fuzzing.ts";
import { classicParlor } from "./harness.ts";

const seed = 1478;
const plain = (text: string) => Buffer.from(text);
const WIRES: Record<string, [Framing, (text: string) => Uint8Array, string]> = {
  tictactoe: [cutLine, plain, "X\r|null\n|A_X_4\r|A_O_0\r\n|_|é|\r"],
  dara: [
    cutJavaString,
    javaString,
    "NAME:A|PLACE:1,1|MOVE:0,0,0,1|CAPTURE:9,9|CHAT:😀|CHAT:|RESIGN",
  ],
  treasure: [cutCommand, plain, "w|a|s|d|entrar|sair|sa|ent| "],
  battleship: [cutShot, plain, "1*2|12*34|99*100|-1*-1|3|*|\n"],
  bombman: [cutJavaString, javaString, "getinfo|getinfo|ready!|w|s|up|left||r"],
};

function pieces(game: string) {
  const [, encode, words] = WIRES[game];
  return fc.array(
    fc.oneof(
      { weight: 15, arbitrary: fc.constantFrom(...words.split("|")).map(encode) },
      { weight: 1, arbitrary: fc.uint8Array({ maxLength: 6 }) },
    ),
    { maxLength: 30, size: "max" },
  );
}

/** The frames in some reads, up to any fault. */
function framesOf(framing: Framing, reads: Uint8Array[]) {
  const frames: string[] = [];
  const wire = {
    admit: () => true,
    setTimer() {},
    cancelTimer() {},
    fail() {
      frames.push("fault");
      reader.stop();
    },
  } as unknown as Wire;
  const reader = new FrameReader(wire, framing, { frame: (f) => frames.push(f), drained() {} });
  for (const read of reads) reader.push(read);
  reader.end();
  return frames;
}

Deno.test("frames with no terminator are cut by the rules in the manual", () => {
  const cases: [Framing, string, string][] = [
    [cutCommand, "ww", "w w"],
    [cutCommand, "entrarw", "entrar w"],
    [cutCommand, "sassairSA\n", "s a s sair s a"],
    [cutCommand, "wx w", "? w"],
    [cutCommand, "w \0", "w fault"],
    [cutShot, "12*3456*78", "12*34 56*78"],
    [cutShot, "1*23*4", "1*2 3*4"],
    [cutShot, "1*234*5", "1*23 4*5"],
    [cutShot, "5*100", "5*100"],
    [cutShot, "1*2-1*5 3*4", "1*2 -1*5 3*4"],
    [cutShot, "1*2*3", "fault"],
  ];
  for (const [framing, text, frames] of cases) {
    assert.equal(framesOf(framing, [plain(text)]).join(" "), frames);
  }
});

for (const [game, [framing]] of Object.entries(WIRES)) {
  Deno.test(`${game}: any bytes read the same, wherever they are split`, async () => {
    const property = fc.property(pieces(game), (parts) => {
      const bytes = Buffer.concat(parts);
      const whole = framesOf(framing, [bytes]);
      // A mistyped treasure word is judged as it arrives, since the `a` of `ajuda` is no step.
      fc.pre(game !== "treasure" || !whole.some((frame) => ["?", "fault"].includes(frame)));
      assert.deepEqual(framesOf(framing, [...bytes].map((byte) => Buffer.of(byte))), whole);
      for (let at = 1; at < bytes.length; at++) {
        assert.deepEqual(framesOf(framing, [bytes.subarray(0, at), bytes.subarray(at)]), whole);
      }
    });
    await fc.assert(property, fuzzing(seed, 100));
  });

  Deno.test(`${game}: no input crashes an actor, or leaves one behind`, async () => {
    await using parlor = await classicParlor({ botAfterMs: 500, rateLimit: 5 });
    const property = fc.asyncProperty(pieces(game), fc.nat(600), async (parts, gapMs) => {
      const links = [await parlor.dial(game), await parlor.dial(game)];
      for (const part of parts) {
        for (const link of links) link.socket.send(part);
        await parlor.clock.advance(gapMs);
      }
      for (const link of links) link.socket.halfClose();
      await parlor.clock.advance(30_000);
      assert.deepEqual(links.map(({ closed }) => closed), [true, true]);
      assert.deepEqual([parlor.crashes, await parlor.players()], [[], []]);
      assert.ok(links.every(({ bytes }) => !/falha|出错/.test(bytes.toString())));
    });
    await fc.assert(property, fuzzing(seed, 25));
  });
}

Deno.test("aligned text can be decoded from any block on, and loses nothing", async () => {
  const line = fc.string({
    unit: fc.constantFrom("x", "é", "等", "😀"),
    maxLength: 200,
    size: "max",
  });
  const property = fc.property(fc.array(line, { minLength: 1 }), (lines) => {
    const bytes = Buffer.from(alignedText(lines, /\P{ASCII}/gu));
    assert.equal(bytes.length % 64, 0);
    for (let at = 0; at < bytes.length; at += 64) assert.notEqual(bytes[at] >> 6, 0b10);
    assert.equal(bytes.toString().replace(/\s/g, ""), lines.join(""));
  });
  await fc.assert(property, fuzzing(seed, 100));
});
