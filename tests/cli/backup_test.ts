import assert from "node:assert/strict";
import { run } from "../../cli/backup.ts";
import { openSqliteStore } from "../../server/store/sqlite/mod.ts";
import { folderOfFormat1 } from "../server/store/format_1.ts";
import { scratchFolder } from "../server/store/records.ts";
import { spawnWriter } from "../server/store/spawn_writer.ts";
import { assertRoomAt } from "../server/store/suite_journal.ts";
import { runParlor } from "../support/live.ts";

const namesIn = (folder: string) => [...Deno.readDirSync(folder)].map(({ name }) => name);

Deno.test("a backup taken while another process commits restores to one moment", async () => {
  using data = folderOfFormat1();
  using backups = scratchFolder();
  using restored = scratchFolder();
  await using writer = spawnWriter(data.path);
  const announced = await writer.reach(300);
  // With the permissions that `parlor` gives it, which SQLite in Deno heeds.
  const { stdout: report } = await runParlor(["backup", "--data", data.path, backups.path]);
  assert.match(report, /Open rooms: 3\. Finished matches: 1\. Accounts: 2\./);

  const [name, ...others] = namesIn(backups.path);
  assert.match(name, /^parlor-\d{8}T\d{6}Z\.db$/);
  assert.deepEqual(others, []);
  assert.equal(Deno.statSync(`${backups.path}/${name}`).mode! & 0o777, 0o600);
  Deno.copyFileSync(`${backups.path}/${name}`, `${restored.path}/parlor.db`);
  const store = await openSqliteStore(restored.path);
  const seq = (await store.openRoom("a"))!.entries.length;
  assert.ok(seq >= announced);
  await assertRoomAt(store, "a", seq);
  await assertRoomAt(store, "b", seq);
  assert.equal((await store.match("pastmatch"))?.inputs.length, 7);
  await store.close();
});

Deno.test("a backup that cannot be made says why, and leaves nothing behind", async () => {
  using data = folderOfFormat1();
  using out = scratchFolder();
  const refused = (message: RegExp, ...args: string[]) =>
    assert.rejects(run(["--data", data.path, ...args]), { name: "UserError", message });
  Deno.writeTextFileSync(`${out.path}/kept`, "mine");
  await refused(/exists already/, `${out.path}/kept`);
  await refused(/no folder/, `${out.path}/absent/`);
  await refused(/Cannot back/, `${out.path}/absent/copy.db`);
  await refused(/no database/, "--data", out.path, `${out.path}/copy.db`);
  await refused(/Name one file/);
  await refused(/no flag --force/, "--force");
  const path = `${data.path}/parlor.db`;
  Deno.writeFileSync(path, Deno.readFileSync(path).fill(0x55, 8 * 4096, 9 * 4096));
  await refused(/damaged/, `${out.path}/copy.db`);
  assert.deepEqual(namesIn(out.path), ["kept"]);
  assert.equal(Deno.readTextFileSync(`${out.path}/kept`), "mine");
});
