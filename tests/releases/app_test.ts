// deno-lint-ignore-file no-explicit-any
/** What format 2 stored as part of an app, without its users' ids. See `record_app.ts`. */
import assert from "node:assert/strict";
import { gunzipSync } from "node:zlib";
import { adminInProcess } from "../../server/admin/in_process.ts";
import { spawnMonitor } from "../../server/admin/monitor.ts";
import { openSqliteStore } from "../../server/store/sqlite/mod.ts";
import { scratchFolder } from "../support/live.ts";
import { type ParlorOptions, TestParlor } from "../support/parlor.ts";

async function upgraded(options: ParlorOptions = {}) {
  await using opened = new AsyncDisposableStack();
  const { path } = opened.use(scratchFolder());
  const pinned = Deno.readFileSync(new URL("25afec0/app.db.gz", import.meta.url));
  Deno.writeFileSync(`${path}/parlor.db`, gunzipSync(pinned));
  const store = await openSqliteStore(path, { sync: () => Promise.resolve() });
  opened.defer(() => store.close());
  const authenticate = (token: string) => ({ id: token.split(":")[0], name: token.split(":")[1] });
  const parlor = opened.use(await TestParlor.start({ store, authenticate, ...options }));
  spawnMonitor(parlor.core);
  const api = adminInProcess(parlor.core);
  const held = opened.move();
  return {
    parlor,
    admin: (...call: Parameters<typeof api>): Promise<any> => parlor.run(api(...call)),
    async enter(token: string) {
      const client = parlor.connect();
      await client.ok("authenticate", { token });
      return client;
    },
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}

const usersOf = (players: readonly any[]) => players.map(({ user }) => user);

Deno.test("an older match has the `user` of each player who has signed in since", async () => {
  const taken: unknown[] = [];
  await using app = await upgraded({
    onResult({ members }) {
      if (members.some(({ user }) => !user)) throw new Error("Whose is it?");
      taken.push(usersOf(members));
    },
  });
  await app.enter("1:Alex");
  assert.deepEqual(usersOf((await app.admin("GET", "rooms/slow")).players), ["1", undefined]);
  const bo = await app.enter("2:Bo");
  assert.deepEqual(usersOf((await app.admin("GET", "rooms/slow")).players), ["1", "2"]);
  await bo.ok("resign");
  await app.parlor.clock.advance(5000);
  assert.deepEqual(taken, [["1", "2"], ["1", "2"]]);
  const { items } = await app.admin("GET", "matches");
  for (const path of ["", "/frames/0"].map((end) => `matches/${items[1].match}${end}`)) {
    assert.deepEqual(usersOf((await app.admin("GET", path)).players), ["1", "2"]);
  }
  const csv = await app.admin("GET", "matches?format=csv");
  assert.deepEqual(csv.match(/\w+(?=\r?$)/gm), ["user", "1", "2", "1", "2"]);
  assert.doesNotMatch(JSON.stringify(await bo.ok("history")), /"user"/);
});

Deno.test("a user who has not signed in since the upgrade is given no password", async () => {
  await using app = await upgraded();
  const refusal = { status: 409, code: "no_password" };
  await assert.rejects(app.admin("POST", "accounts/Idle/password"), refusal);
});

Deno.test("an older ban or mute follows its user, unless a namesake has taken the name", async () => {
  await using app = await upgraded();
  const refused = (token: string) =>
    app.parlor.connect().refused("banned", "authenticate", { token });
  await app.admin("POST", "bans", { name: "Idle" });
  for (const token of ["3:Mallory", "3:Other", "5:Other", "8:Troll"]) await refused(token);
  for (const token of ["10:Mallory", "9:Innocent"]) await app.enter(token);
  await (await app.enter("11:Loud")).ok("say", { text: "hi" });
  await (await app.enter("7:Samuel")).ok("say", { text: "hi" });
  const loud = await app.enter("4:Quiet");
  await loud.refused("muted", "say", { text: "hi" });
  assert.deepEqual(usersOf((await app.admin("GET", "mutes")).items).sort(), ["4", undefined]);
  await app.admin("DELETE", "players/Quiet/mute");
  await loud.ok("say", { text: "hi" });
});
