import assert from "node:assert/strict";
import { listInParts } from "../../../server/admin/downloads.ts";
import { formatReplayFile, replayFileOf } from "../../../server/replay/file.ts";
import { finished, play } from "../store/records.ts";
import { adminServer } from "./console.ts";

Deno.test("a long match is exported in slices, as the same file", async () => {
  await using server = await adminServer();
  const { store } = server.core.services;
  await play(store, finished("long", { endedSeq: 5000 }));
  const whole = formatReplayFile(replayFileOf((await store.match("long"))!));
  const { match } = store;
  let slices = 0;
  store.match = (id, take) => match(id, take && ((inputs) => (slices++, take(inputs))));
  assert.equal(await (await server.send("GET", "matches/long/export")).text(), whole);
  assert.equal(JSON.parse(whole).inputs.length, 5000);
  assert.equal(slices, 5);
});

Deno.test("a long timeline is sent in parts, as one list", async () => {
  await using server = await adminServer();
  const { replays } = server.core.services;
  for (const length of [0, 2000, 4001]) {
    const items = Array.from(
      { length },
      (_, at) => ({ at, place: "p", seat: 0, what: "asked" as const }),
    );
    replays.timeline = () => Promise.resolve(items);
    assert.deepEqual(await (await server.send("GET", "matches/m/places")).json(), {
      items,
      next: null,
    });
    assert.equal(
      (await Array.fromAsync(listInParts(items).body!)).length,
      2 + Math.ceil(length / 2000),
    );
  }
});
