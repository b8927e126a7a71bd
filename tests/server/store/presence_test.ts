import assert from "node:assert/strict";
import { backUp } from "../../../server/store/sqlite/backup.ts";
import { Database } from "../../../server/store/sqlite/database.ts";
import { openSqliteStore } from "../../../server/store/sqlite/mod.ts";
import { scratchFolder, serveProcess } from "../../support/live.ts";
import { mark } from "../../support/moves.ts";
import { eventually } from "../cluster/servers.ts";
import { moves, opening } from "./records.ts";
import { assertRoomAt } from "./suite_journal.ts";

Deno.test("while its data is not where a restart would find it, a server stores nothing", async () => {
  using parent = scratchFolder();
  const [data, aside] = [`${parent.path}/data`, `${parent.path}/aside`];
  await using server = await serveProcess(data);
  const readiness = (status: number) =>
    eventually(async () => {
      const response = await fetch(`http://127.0.0.1:${server.ports.admin}/readyz`);
      await response.body?.cancel();
      return response.status === status;
    }, 20_000);
  const [ann, bob] = [await server.player("Ann"), await server.player("Bob")];
  await ann.ok("create", { game: "tictactoe", room: "den" });
  await bob.ok("join", { room: "den" });

  Deno.renameSync(data, aside);
  await readiness(503);
  await ann.refused("storage_unavailable", "act", { action: mark(0, 0) });
  await ann.refused("storage_unavailable", "register", { password: "a long password" });
  assert.match(server.output.stderr, /parlor.db was deleted, moved or replaced/);

  Deno.renameSync(aside, data);
  await readiness(200);
  await ann.act(mark(0, 0));

  // As when a backup is restored under a running server.
  Deno.copyFileSync(`${data}/parlor.db`, `${data}/copy`);
  Deno.renameSync(`${data}/copy`, `${data}/parlor.db`);
  await readiness(503);
  Deno.removeSync(data, { recursive: true });
  await bob.refused("storage_unavailable", "act", { action: mark(1, 1) });
  assert.equal((await server.kill("SIGTERM")).code, 0);
});

for (const kind of ["backup", "plain copy"]) {
  for (const noticed of [true, false]) {
    const then = noticed ? "stops its writes" : "just before its stop";
    Deno.test(`a ${kind} that is copied over a server's database ${then}, and stays whole`, async () => {
      using data = scratchFolder();
      const [path, copy] = [`${data.path}/parlor.db`, `${data.path}/copy`];
      let store = await openSqliteStore(data.path);
      await store.commit([{ ...opening("a"), ...moves("a", 0, 2) }]);
      await store.close();
      if (kind === "plain copy") Deno.copyFileSync(path, copy);
      store = await openSqliteStore(data.path);
      if (kind === "backup") await backUp(data.path, copy);
      await store.commit([moves("a", 2, 900), opening("b")]);

      Deno.writeFileSync(path, Deno.readFileSync(copy));
      if (noticed) {
        await eventually(() => store.probe().then(() => false, () => true));
        await assert.rejects(store.commit([moves("a", 900, 901)]), /was overwritten/);
      }
      await store.close();
      assert.deepEqual(Deno.readFileSync(path), Deno.readFileSync(copy));
      store = await openSqliteStore(data.path);
      await assertRoomAt(store, "a", 2);
      await store.close();
    });
  }
}

Deno.test("a second server is refused though the lock's file is deleted", async () => {
  using data = scratchFolder();
  const store = await openSqliteStore(data.path);
  Deno.removeSync(`${data.path}/parlor.lock`);
  await assert.rejects(openSqliteStore(data.path), /Another Parlor server/);
  await store.probe();
  await store.close();
});

Deno.test("an operator's own index is not taken for a copy", async () => {
  using data = scratchFolder();
  const store = await openSqliteStore(data.path);
  {
    using db = new Database(`${data.path}/parlor.db`);
    db.exec("CREATE INDEX own ON audit (record); PRAGMA wal_checkpoint(PASSIVE)");
  }
  await store.commit([{ ...opening("a"), ...moves("a", 0, 2) }]);
  await store.close();
  const again = await openSqliteStore(data.path);
  await assertRoomAt(again, "a", 2);
  await again.close();
});
