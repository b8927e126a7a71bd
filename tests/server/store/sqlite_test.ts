import assert from "node:assert/strict";
import { FORMAT_2_TABLES, FORMAT_3_TABLES } from "../../../server/store/records.ts";
import { backUp } from "../../../server/store/sqlite/backup.ts";
import { Database } from "../../../server/store/sqlite/database.ts";
import { dumpFolder } from "../../../server/store/sqlite/dump.ts";
import { databasePath, readFolder } from "../../../server/store/sqlite/folder.ts";
import { readMatch } from "../../../server/store/sqlite/history.ts";
import { openSqliteStore } from "../../../server/store/sqlite/mod.ts";
import {
  FORMAT_VERSION,
  formatOf,
  migrate,
  MIGRATIONS,
} from "../../../server/store/sqlite/schema.ts";
import { folderOfFormat1 } from "./format_1.ts";
import { accounts, entries, finished, moves, opening, play, scratchFolder } from "./records.ts";
import { spawnWriter } from "./spawn_writer.ts";
import { assertRoomAt } from "./suite_journal.ts";

async function fill(folder: string) {
  const store = await openSqliteStore(folder);
  await accounts(store, "ann", "bob");
  await play(store, finished("m"));
  await store.commit([{ ...opening("a"), seating: [{ player: "ann", seated: true }] }]);
  await store.commit([moves("a", 0, 2)]);
  await store.commit([moves("a", 2, 4)]);
  await store.addAudit({ date: 1, action: "drain", target: null, details: {}, from: "::1" });
  await store.close();
}

function edit(path: string, script: string) {
  using db = new Database(path);
  db.exec(script);
}

function overwritePageOf(path: string, table: string) {
  const db = new Database(path);
  const page = db.value<number>("SELECT rootpage FROM sqlite_schema WHERE name = $table", {
    table,
  })!;
  db[Symbol.dispose]();
  Deno.writeFileSync(path, Deno.readFileSync(path).fill(0x55, (page - 1) * 4096, page * 4096));
}

/** The shared-memory file is an index of the log, which any reader rebuilds. */
function contents(folder: string) {
  return [...Deno.readDirSync(folder)].map(({ name }) => name).sort()
    .filter((name) => !name.endsWith("-shm"))
    .map((name) => [name, Deno.readFileSync(`${folder}/${name}`).toBase64()]);
}

async function assertRefusedUntouched(folder: string, message: RegExp) {
  const before = contents(folder);
  await assert.rejects(openSqliteStore(folder), { name: "UserError", message });
  assert.deepEqual(contents(folder), before);
}

const SPOILED: [string, (path: string) => void, RegExp][] = [
  [
    "of a newer format",
    (path) => edit(path, "PRAGMA user_version = 99"),
    /newer Parlor \(format 99/,
  ],
  ["of another program", (path) => edit(path, "PRAGMA application_id = 0"), /other program/],
  ["that is text", (path) => Deno.writeTextFileSync(path, "notes\n".repeat(99)), /damaged/],
  ["that is empty", (path) => Deno.truncateSync(path), /damaged/],
  ["that is cut short", (path) => Deno.truncateSync(path, 20_000), /damaged/],
  ["with a bad page", (path) => overwritePageOf(path, "matches"), /damaged/],
  ["with a bad snapshot", (path) => edit(path, "UPDATE rooms SET snapshot = '{'"), /damaged/],
  ["with a gap", (path) => edit(path, `DELETE FROM log WHERE batches LIKE '%{"seq":1}%'`), /gap/],
  ["that left only its log", (path) => Deno.renameSync(path, `${path}-wal`), /is missing/],
];

for (const [what, spoil, message] of SPOILED) {
  Deno.test(`a database ${what} is refused and left untouched`, async () => {
    using folder = scratchFolder();
    await fill(folder.path);
    spoil(databasePath(folder.path));
    await assertRefusedUntouched(folder.path, message);
  });
}

Deno.test("a refused database keeps the write-ahead log of its crash", async () => {
  using folder = scratchFolder();
  using crashed = scratchFolder();
  await fill(folder.path);
  {
    using db = new Database(databasePath(folder.path));
    db.exec("PRAGMA user_version = 99");
    for (const name of ["parlor.db", "parlor.db-wal", "parlor.lock"]) {
      Deno.copyFileSync(`${folder.path}/${name}`, `${crashed.path}/${name}`);
    }
  }
  await assertRefusedUntouched(crashed.path, /newer Parlor/);
});

Deno.test("a folder is held until its server is killed, which loses nothing announced", async () => {
  using folder = scratchFolder();
  await using writer = spawnWriter(folder.path);
  // That is far enough for several checkpoints.
  assert.ok(await writer.reach(5000) >= 5000);
  await assert.rejects(openSqliteStore(folder.path), /Another Parlor server/);
  const announced = await writer.kill();
  const store = await openSqliteStore(folder.path);
  const seq = (await store.openRoom("a"))!.entries.length;
  assert.ok(seq === announced || seq === announced + 1, `${seq} stored, ${announced} announced`);
  await assertRoomAt(store, "a", seq);
  await assertRoomAt(store, "b", seq);
  await store.close();
});

Deno.test("a new folder is private, and a file is no folder", async () => {
  using parent = scratchFolder();
  const folder = `${parent.path}/new/data`;
  await fill(folder);
  assert.equal(Deno.statSync(folder).mode! & 0o777, 0o700);
  assert.equal(Deno.statSync(databasePath(folder)).mode! & 0o777, 0o600);
  await assert.rejects(openSqliteStore(databasePath(folder)), /Cannot use the data folder/);
});

Deno.test("migrations run once each, and all or none", async () => {
  using folder = scratchFolder();
  await fill(folder.path);
  using db = new Database(databasePath(folder.path));
  const next = [...MIGRATIONS, "ALTER TABLE matches ADD note TEXT DEFAULT 'old'"];
  assert.throws(() => migrate(db, [...next, "DROP TABLE absent"]), /absent/);
  assert.equal(formatOf(db), FORMAT_VERSION);
  migrate(db, next);
  migrate(db, next);
  assert.equal(formatOf(db), FORMAT_VERSION + 1);
  assert.equal(db.value("SELECT note FROM matches"), "old");
});

Deno.test("on a full disk a commit fails whole, and works again once there is room", async () => {
  using folder = scratchFolder();
  await (await openSqliteStore(folder.path)).close();
  const emptyPages = Deno.statSync(`${folder.path}/parlor.db`).size / 4096;
  let store = await openSqliteStore(folder.path, { maxPages: emptyPages + 55 });
  await accounts(store, "ann", "bob");
  await play(store, finished("old", { endedSeq: 6000, endedAt: 1, rated: false }));
  await store.commit([opening("a"), opening("b")]);
  const big = moves("b", 0, 4000);
  const batches = [moves("a", 0, 3, { finished: [finished("m")] }), opening("c"), big];
  await assert.rejects(store.commit([big]), /disk is full/);
  await assert.rejects(store.commit(batches), /disk is full/);
  await assertRoomAt(store, "a", 0);
  await assertRoomAt(store, "b", 0);
  assert.equal(await store.openRoom("c"), null);
  assert.equal(await store.match("m"), null);
  assert.deepEqual(await store.ratings("ann"), []);

  await store.prune({ matches: 2, guests: 0 }, 9000);
  assert.deepEqual(await store.commit(batches), []);
  await store.close();
  store = await openSqliteStore(folder.path);
  await assertRoomAt(store, "b", 4000);
  assert.equal((await store.ratings("ann"))[0].matches, 1);
  await store.close();
});

Deno.test("the log stays bounded behind an idle room, and closed rooms leave nothing", async () => {
  using folder = scratchFolder();
  const limits = { logBytes: 20_000, tailEntries: 1000, stepBytes: 4000 };
  const store = await openSqliteStore(folder.path, { limits });
  const value = (sql: string) => readFolder(folder.path, (db) => db.value<number>(sql)!);
  const busy = Array.from({ length: 50 }, (_, index) => `busy-${index}`);
  await store.commit([...busy.map((id) => opening(id)), { ...opening("a"), ...moves("a", 0, 1) }]);
  for (let seq = 0; seq < 200; seq++) await store.commit(busy.map((id) => moves(id, seq, seq + 1)));
  assert.ok(await value("SELECT sum(length(batches)) FROM log") < 3 * limits.logBytes);
  await assertRoomAt(store, "a", 1);

  await store.commit([moves("a", 1, 3, { finished: [finished("m")], closes: true })]);
  await store.commit(busy.map((id) => moves(id, 200, 200, { closes: true })));
  assert.equal(await value("SELECT count(*) FROM rooms"), 1);
  await store.prune({ matches: 99, guests: 0 }, 9000);
  for (const table of ["rooms", "chunks", "histories"]) {
    assert.equal(await value(`SELECT count(*) FROM ${table}`), 0);
  }
  await store.close();
});

Deno.test("a dump has each column of a room that both databases share", async () => {
  using folder = scratchFolder();
  await fill(folder.path);
  const store = await openSqliteStore(folder.path);
  await store.noteUnreadable("a");
  await store.close();
  const pages = await Array.fromAsync(dumpFolder(folder.path));
  const room = pages.find(({ table }) => table === "rooms")!.rows.at(-1)!;
  const added = (FORMAT_2_TABLES + FORMAT_3_TABLES).match(/(?<=TABLE parlor\.rooms ADD )\w+/g)!;
  assert.deepEqual(added.filter((column) => !(column in room)), []);
  assert.equal(Reflect.get(room, "unreadable_seq"), -1);
});

Deno.test("a dump holds the whole folder, in pages", async () => {
  using folder = scratchFolder();
  await fill(folder.path);
  const pages = await Array.fromAsync(dumpFolder(folder.path, 1));
  assert.ok(pages.every(({ rows }) => rows.length === 1));
  const all = (wanted: string, ...fields: string[]) =>
    pages.filter(({ table }) => table === wanted)
      .map(({ rows: [record] }) => fields.map((field) => Reflect.get(record, field)));
  const [[closed]] = all("rooms", "id");
  assert.deepEqual(all("identities", "name", "password_hash"), [["ANN", "p-ann"], [
    "BOB",
    "p-bob",
  ]]);
  assert.deepEqual(all("tokens", "player", "hash"), [["ann", "t-ann"], ["bob", "t-bob"]]);
  assert.deepEqual(all("rooms", "key", "seq"), [[null, 3], ["a", 4]]);
  assert.deepEqual(all("runs", "room", "last_seq", "entries"), [
    [closed, 3, JSON.stringify(entries(0, 3))],
    ["a", 4, JSON.stringify(entries(0, 4))],
  ]);
  assert.deepEqual(all("seats", "player", "room"), [["ann", "a"]]);
  assert.deepEqual(all("matches", "room", "record", "ended_seq"), [
    [closed, JSON.stringify(finished("m")), 3],
  ]);
  assert.deepEqual(all("histories", "player", "match"), [["ann", 1], ["bob", 1]]);
  assert.deepEqual(all("ratings", "player", "rating"), [["ann", 1138], ["bob", 927]]);
  assert.equal(JSON.parse(all("audit", "record")[0][0]).action, "drain");
});

Deno.test("a folder of format 1 is dumped, read and backed up as it is", async () => {
  using folder = folderOfFormat1();
  using elsewhere = scratchFolder();
  Deno.writeTextFileSync(`${folder.path}/parlor.lock`, "");
  const before = contents(folder.path);
  const pages = await Array.fromAsync(dumpFolder(folder.path));
  assert.ok(pages.some(({ table }) => table === "tokens"));
  assert.equal(
    (await readFolder(folder.path, (db) => readMatch(db, "pastmatch")))?.inputs.length,
    7,
  );
  assert.equal((await backUp(folder.path, `${elsewhere.path}/copy.db`)).matches, 1);
  assert.deepEqual(contents(folder.path), before);
});

Deno.test("every connection syncs through the drive's cache", () => {
  using db = new Database(":memory:");
  assert.equal(db.value("PRAGMA fullfsync"), 1);
});

Deno.test("a sleeping room with a damaged snapshot sleeps on, and the next start is not refused", async () => {
  using folder = scratchFolder();
  let store = await openSqliteStore(folder.path);
  const sleeps = { room: "a", game: "nim", members: [], turn: null, turnEndsMs: null, wakeMs: 9 };
  await store.commit([opening("a")]);
  await store.commit([moves("a", 0, 2, { sleeps })]);
  await store.close();
  edit(databasePath(folder.path), "UPDATE rooms SET snapshot = '{'");
  for (let start = 0; start < 2; start++) {
    store = await openSqliteStore(folder.path);
    await assert.rejects(store.wakeRoom("a"));
    assert.equal(await store.openRoom("a"), null);
    await store.close();
  }
});
