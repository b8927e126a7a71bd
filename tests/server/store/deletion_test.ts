import assert from "node:assert/strict";
import type { Store } from "../../../actors/store.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { backUp } from "../../../server/store/sqlite/backup.ts";
import { Database } from "../../../server/store/sqlite/database.ts";
import { openSqliteStore } from "../../../server/store/sqlite/mod.ts";
import { accounts, claim, finished, moves, opening, scratchFolder } from "./records.ts";
import { assertRoomAt } from "./suite_journal.ts";

function whisper(store: Store, sender: string, player: string, text: string) {
  return store.post({ player, sender, time: 7, letter: { type: "whisper", from: "x", text } });
}

/** Stores texts that begin with `gone` and deletes each in its own way, beside one that is `kept`. */
async function storeAndDelete(store: Store) {
  await accounts(store, "ann", "bob", "cy");
  await store.setPassword("cy", "gone-password");
  await store.addToken("cy", "gone-token", true, 5);
  await store.rememberKey("cy", "gone-key", "gone-token", 5);
  await whisper(store, "ann", "cy", "gone-account");
  await whisper(store, "cy", "ann", "gone-blocked");
  await whisper(store, "ann", "bob", "gone-pushed-out");
  await claim(store, "guest", "gone-guest");
  await store.release("guest", 1);
  const chat = [{
    from: "ANN",
    text: `gone-chat ${"long ".repeat(2000)}gone-end`,
    line: 1,
    date: 1,
  }];
  const entries = [{ type: "action", at: 0, seat: 0, action: "gone-move" }] as const;
  await store.commit([opening("closed"), opening("open")]);
  await store.commit([{ room: "closed", seq: 1, entries, chat }, moves("open", 0, 2)]);

  await store.commit([moves("closed", 1, 1, { closes: true })]);
  await store.markRead("bob", [(await store.holdings("bob")).unread[0].item]);
  for (let count = 0; count < LIMITS.letters; count++) await whisper(store, "ann", "bob", "kept");
  await store.setBlock("ann", { id: "cy", name: "CY" }, true);
  await store.setPassword("cy", null);
  await store.signOut("cy", null);
  await store.signOut("guest", null);
}

function textsIn(folder: string) {
  const texts = [...Deno.readDirSync(folder)].flatMap(({ name }) =>
    new TextDecoder("latin1").decode(Deno.readFileSync(`${folder}/${name}`))
      .match(/gone-[a-z]+|kept(?=")/g) ?? []
  );
  return [...new Set(texts)];
}

Deno.test("what is deleted is in no later backup, and after a sweep not in the folder", async () => {
  using data = scratchFolder();
  using restored = scratchFolder();
  const store = await openSqliteStore(data.path);
  await storeAndDelete(store);
  await backUp(data.path, `${restored.path}/parlor.db`);
  assert.deepEqual(textsIn(restored.path), ["kept"]);
  await store.prune({ matches: 0, guests: 0 }, 9000);
  assert.deepEqual(textsIn(data.path), ["kept"]);
  await store.commit([moves("open", 2, 3)]);
  await store.close();

  for (const [{ path }, seq] of [[restored, 2], [data, 3]] as const) {
    const again = await openSqliteStore(path);
    await assertRoomAt(again, "open", seq);
    await again.close();
  }
});

Deno.test("a backup leaves out what an older Parlor deleted without erasing it", async () => {
  using data = scratchFolder();
  using restored = scratchFolder();
  const store = await openSqliteStore(data.path);
  await store.commit([opening("a")]);
  await store.commit([moves("a", 0, 3, { finished: [finished("m")], closes: true })]);
  await store.close();
  {
    using db = new Database(`${data.path}/parlor.db`);
    db.exec("INSERT INTO audit VALUES (1, 'gone-earlier'); DELETE FROM audit");
  }
  assert.deepEqual(textsIn(data.path), ["gone-earlier"]);
  await backUp(data.path, `${restored.path}/parlor.db`);
  assert.deepEqual(textsIn(restored.path), []);
  const contents = (folder: string) => {
    using db = new Database(`${folder}/parlor.db`);
    return [
      "name, sql FROM sqlite_schema ORDER BY name",
      "* FROM sqlite_sequence",
      "* FROM matches",
    ]
      .map((part) => db.rows(`SELECT ${part}`));
  };
  assert.deepEqual(contents(restored.path), contents(data.path));
});
