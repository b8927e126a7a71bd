import assert from "node:assert/strict";
import * as fc from "fast-check";
import { widthOf } from "../../../../terminal/layout.ts";
import { COMMANDS as SCHEMAS } from "../../../../protocol/schemas.ts";
import { COMMANDS } from "../../../../server/transports/text/commands/table.ts";
import { Telnet } from "../../../../server/transports/text/device/telnet.ts";
import { fuzzing } from "../../../support/fuzzing.ts";
import { FakeWire, hex } from "./fake_wire.ts";

const seed = 854;
const byte = fc.oneof(
  fc.integer({ min: 0, max: 255 }),
  fc.constantFrom(255, 255, 240, 250, 251, 252, 253, 254, 1, 31, 13, 10, 0, 8, 27),
);
const packets = fc.array(fc.array(byte, { maxLength: 40 }), { maxLength: 20, size: "max" });

function heardBy(chunks: number[][]) {
  const heard: unknown[] = [];
  const typed: number[] = [];
  let sentBytes = 0;
  const wire = {
    write: (bytes: Uint8Array) => sentBytes += bytes.length,
    admit: (command: string) => heard.push(command) > 0,
  };
  const telnet = new Telnet(wire as never, {
    data: (bytes) => typed.push(...bytes),
    changed: () => heard.push("changed"),
    asked: () => heard.push("asked"),
    resized: (...size) => heard.push(size),
  });
  for (const chunk of chunks) telnet.read(Uint8Array.from(chunk));
  return { heard, typed, sentBytes };
}

Deno.test("telnet is read alike however it is split, and answered with no more than came", async () => {
  await fc.assert(
    fc.asyncProperty(packets, (chunks) => {
      const whole = heardBy([chunks.flat()]);
      assert.deepEqual(heardBy(chunks), whole);
      // Besides its answers it asks for three options, and for the terminal's type.
      assert.ok(whole.sentBytes <= 15 + chunks.flat().length);
      return Promise.resolve();
    }),
    fuzzing(seed, 500),
  );
});

Deno.test("after any bytes, the next line works or the user has hung up", async () => {
  await fc.assert(
    fc.asyncProperty(packets, (chunks) => {
      const wire = FakeWire.named("telnet");
      for (const chunk of chunks) wire.send(Uint8Array.from(chunk));
      wire.send(hex("20 20 FF F0 0A"));
      wire.send("say alive\n");
      assert.ok(wire.finished || wire.commands.at(-1)?.text === "alive");
      wire.wait(100);
      assert.equal(wire.clock.timers, 0);
      return Promise.resolve();
    }),
    fuzzing(seed, 200),
  );
});

Deno.test("any words make valid commands, or an answer that is safe and fits", async () => {
  const word = fc.oneof(
    fc.constantFrom("dara", "jogo da velha", "classic", "room=", "=", '"', "private", "seat=1"),
    fc.constantFrom("__proto__", "constructor=1", "rounds=1e9", "seed", "\x1b[2J", "x".repeat(300)),
    fc.string({ unit: "binary", maxLength: 8 }).map((text) => text.replace(/\p{Cc}/gu, "")),
  );
  const line = fc.tuple(fc.constantFrom("", ...COMMANDS.keys()), fc.array(word, { maxLength: 5 }));
  await fc.assert(
    fc.asyncProperty(line, ([command, words]) => {
      const wire = FakeWire.named();
      wire.holding = true;
      const answer = wire.send(`${command} ${words.join(" ")}\n`);
      for (const sent of wire.commands) SCHEMAS[sent.type as "ping"].parse(sent);
      if (command !== "") assert.ok(answer !== "" || wire.commands.length === 1);
      for (const shown of answer.split("\r\n")) {
        assert.ok(widthOf(shown) < 80 && !/\p{Cc}/u.test(shown), shown);
      }
      return Promise.resolve();
    }),
    fuzzing(seed, 600),
  );
});
