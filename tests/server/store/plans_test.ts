import assert from "node:assert/strict";
import { Database, inSqlite } from "../../../server/store/sqlite/database.ts";
import { storeOn } from "../../../server/store/sqlite/store.ts";
import { accounts, finished, guest, moves, opening, play } from "./records.ts";

/** The tables that grow with a server's age. */
const WHOLE_TABLE =
  /^SCAN (identities|students|matches|histories|rooms|chunks|ratings|tokens|news|blocks|tournaments|tournament_entries)\b(?! USING INDEX sleeping_queues)/;

Deno.test("no request reads a whole table that grows", async () => {
  using db = new Database(":memory:");
  const store = storeOn(db, {}, () => Promise.resolve());
  const scans = new Set<string>();
  const prepare = db.connection.prepare.bind(db.connection);
  db.connection.prepare = (sql) => {
    for (const { detail } of prepare(`EXPLAIN QUERY PLAN ${inSqlite(sql)}`).all()) {
      if (WHOLE_TABLE.test(String(detail))) scans.add(`${detail}: ${sql}`);
    }
    return prepare(sql);
  };
  await accounts(store, "ann", "bob");
  await guest(store, "cy");
  await store.registerAll([{ id: "cy", hash: "h" }]);
  await play(store, finished("m"));
  await store.commit([opening("a")]);
  await store.commit([moves("a", 0, 3, { finished: [finished("n")], closes: true })]);
  await store.entries("a", 0, 3);
  await store.match("m");
  for (const player of [{}, { player: "ann" }, { player: "ann", guest: "guest ann" }]) {
    for (const filter of [{}, { game: "dara" }, { game: "dara", room: "den" }]) {
      await store.matches({ ...player, ...filter, limit: 5 });
    }
  }
  await store.accounts("a", { limit: 5 });
  for (const number of ["7", null]) {
    const student = { fullName: "Ann Lee", number, nameColumns: {}, columns: {} };
    await store.setStudent("ann", student);
    await store.studentsLike("ann", student);
  }
  await store.students(() => true);
  await store.studentById("ann");
  await store.isNameFree("ann");
  await store.leaderboard("tictactoe", { limit: 5 });
  await store.tournaments();
  await store.sleepersFor("arena/", 1);
  await store.holdings("ann");
  await store.news("ann", { limit: 5 });
  await store.recipient("ann", "bob");
  await store.setPassword("ann", null);
  await store.signOut("ann", null);
  await store.prune({ matches: 99, guests: 99 }, 9000);
  assert.deepEqual([...scans], []);
});
