import assert from "node:assert/strict";
import * as fc from "fast-check";
import { REQUESTS } from "../../../../protocol/requests.ts";
import { LineSplitter } from "../../../../server/transports/json/line_splitter.ts";
import { TestParlor } from "../../../support/parlor.ts";
import { fuzzing } from "../../../support/fuzzing.ts";

function split(chunks: Uint8Array[]) {
  const seen: string[] = [];
  const splitter = new LineSplitter({
    line: (bytes) => seen.push(`line ${bytes.join()}`),
    tooLong: () => seen.push("too long"),
    endless: () => seen.push("endless"),
  });
  for (const chunk of chunks) splitter.push(chunk);
  splitter.end();
  return seen;
}

Deno.test("lines read the same however they are cut", () => {
  const length = fc.oneof(
    fc.nat(20),
    fc.integer({ min: 4094, max: 4099 }),
    fc.integer({ min: 65_534, max: 65_537 }),
  );
  const lines = fc.array(fc.tuple(length, fc.constantFrom("\n", "\r\n")), { maxLength: 4 });
  fc.assert(
    fc.property(lines, fc.array(fc.nat(70_000), { maxLength: 8 }), (lines, cuts) => {
      const bytes = new TextEncoder().encode(lines.map(([n, end]) => "x".repeat(n) + end).join(""));
      const ends = [0, ...cuts.toSorted((a, b) => a - b), bytes.length + 70_000];
      assert.deepEqual(
        split(ends.slice(1).map((end, i) => bytes.subarray(ends[i], end))),
        split([bytes]),
      );
    }),
    fuzzing(3, 200),
  );
});

Deno.test("a line of 4 KiB works, a longer one gets too_long with its id, and the next works", async () => {
  await using parlor = await TestParlor.start();
  const client = parlor.connect();
  const padded = (id: string, bytes: number) =>
    `{"id":"${id}","type":"ping"}`.padEnd(bytes) + "\r\n";
  client.write(padded("a", 4096) + padded("b", 4097) + "\n" + padded("c", 0));
  await parlor.clock.settle();
  assert.deepEqual(client.messages.map(({ id, code }) => [id, code]), [["a", undefined], [
    "b",
    "too_long",
  ], ["c", undefined]]);
});

Deno.test("64 KiB with no line end closes the connection, and says why", async () => {
  await using parlor = await TestParlor.start();
  const client = parlor.connect();
  client.write("x".repeat(65_535));
  await parlor.clock.settle();
  assert.equal(client.closed, false);
  client.write("x");
  assert.match(
    (await client.until(() => client.closed && client.messages[0])).message,
    /65536 bytes/,
  );
});

Deno.test("a malformed message gets an error that names the cause", async () => {
  await using parlor = await TestParlor.start();
  const client = parlor.connect();
  for (
    const [line, words] of [
      ["{nope", /not a JSON object/],
      ["[1]", /not a JSON object/],
      ['{"type":"__proto__"}', /"__proto__" is unknown.*hello/],
      ['{"name":"a"}', /type null is unknown/],
      ['{"type":"hello","name":5}', /field name/],
      ['{"type":"hello","name":"a","lang":"fr"}', /field lang.*"en"\|"pt"\|"zh"/],
      ['{"type":"ping","id":{}}', /field id/],
      [Uint8Array.of(0x22, 0xe9, 0x22), /not UTF-8/],
    ] as const
  ) {
    client.socket.send(line);
    client.write("\n");
    await parlor.clock.settle();
    assert.equal(client.messages.at(-1).code, "bad_request");
    assert.match(client.messages.at(-1).message, words);
  }
  client.write('\uFEFF{"type":"ping","id":"bom"}\n');
  assert.equal((await client.answer("bom" as never)).type, "ok");
});

Deno.test("random requests and bytes each get one answer, and crash nothing", async () => {
  await using parlor = await TestParlor.start();
  const word = fc.constantFrom(
    "tictactoe",
    "treasure",
    "r",
    "classic",
    "constructor",
    "__proto__",
    "",
  );
  const value = fc.oneof(word, word, fc.jsonValue({ maxDepth: 2 }), fc.dictionary(word, fc.nat(3)));
  const fields = Object.fromEntries(
    "game room preset options wish action text n name cursor match".split(" ").map((
      key,
    ) => [key, value]),
  );
  const types = Object.keys(REQUESTS).filter((type) => !["quit", "login", "resume"].includes(type));
  const request = fc.record({ type: fc.constantFrom(...types), ...fields }, {
    requiredKeys: ["type"],
  });
  const plain = fc.record({ type: fc.constantFrom(...types), game: word, room: word, text: word });
  let players = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.oneof(request, plain), { maxLength: 25, size: "max" }),
      fc.uint8Array(),
      async (requests, noise) => {
        const client = await parlor.player(`p${players++}`);
        client.socket.send(noise);
        client.write("\n");
        const ids = requests.map((request) => client.send(request));
        await client.ok("ping");
        assert.deepEqual(client.messages.flatMap(({ id }) => id ?? []).slice(1, -1), ids);
        assert.deepEqual(client.messages.filter(({ code }) => /internal|storage/.test(code)), []);
      },
    ),
    fuzzing(4, 120),
  );
});
