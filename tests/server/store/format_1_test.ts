import assert from "node:assert/strict";
import { applyEntry } from "../../../actors/room/stored/apply_entry.ts";
import { BUILT_IN_GAMES } from "../../../games/built_in.ts";
import { Catalog } from "../../../games/engine/catalog.ts";
import { isRefusal } from "../../../games/contract/game.ts";
import { replayFileOf } from "../../../server/replay/file.ts";
import { verifyReplay } from "../../../server/replay/verify.ts";
import { openSqliteStore } from "../../../server/store/sqlite/mod.ts";
import { folderOfFormat1 } from "./format_1.ts";
import { claim } from "./records.ts";
import { storedRooms } from "../../support/stored_rooms.ts";

Deno.test("a database of format 1 opens whole", async () => {
  using folder = folderOfFormat1();
  const store = await openSqliteStore(folder.path);
  const catalog = new Catalog(BUILT_IN_GAMES);

  const [{ snapshot, entries }, ...others] = await storedRooms(store);
  const live = entries.reduce((state, entry) => {
    const next = applyEntry(catalog.version("tictactoe", 1)!, state, entry);
    assert.ok(!isRefusal(next));
    return next.state;
  }, snapshot);
  assert.deepEqual([snapshot.seq, live.seq, live.match?.inputs, others], [4, 7, 4, []]);
  assert.deepEqual(await store.seatsOf((await store.playerOfToken("t-cy"))!), ["live"]);

  const past = verifyReplay(catalog, replayFileOf((await store.match("pastmatch"))!));
  assert.equal(past.match.inputs, 7);
  assert.equal((await store.matches({ limit: 9, player: "bob" })).items.length, 1);
  const { items } = await store.leaderboard("tictactoe", { limit: 9 });
  assert.deepEqual(items.map(({ rating }) => rating), [1138, 927]);
  assert.equal((await store.findIdentity("ann"))?.passwordHash, "p-ann");
  assert.equal((await store.sanctions())[0].name, "troll");
  assert.equal((await store.audit({ limit: 9 })).items[0].action, "ban");
  assert.deepEqual(await claim(store, "x", "\u0410NN"), { looksLike: "ANN" });
  await store.close();
});
