// deno-lint-ignore-file no-explicit-any
/** Every pinned release: its programs still work, and its data opens whole. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { scratchNats } from "../../server/cluster/scratch_servers.ts";
import type { ServerOptions } from "../../server/node/start.ts";
import { testPostgres, withServers } from "../server/cluster/servers.ts";
import {
  liveServer,
  LOCKED,
  ROOT,
  runParlor,
  scratchFolder,
  serveProcess,
} from "../support/live.ts";
import { assertCommunityKept } from "./community.ts";
import { ADMIN_TOKEN, PASSWORD, recordsOf } from "./records.ts";
import { surfaceOf } from "./surface.ts";

/** Each with the format that it stored. */
const RELEASES = { "1dcc29d": 1, "25afec0": 2, "59d8601": 3 };

/** All that was there is there still. Fields may have been added, and countdowns have run on. */
function assertKept(actual: any, pinned: any, path = "") {
  if (typeof pinned !== "object" || pinned === null) return assert.equal(actual, pinned, path);
  if (Array.isArray(pinned)) assert.equal(actual?.length, pinned.length, `${path}.length`);
  for (const key of Object.keys(pinned).filter((key) => !/msLeft$/i.test(key))) {
    assertKept(actual?.[key], pinned[key], `${path}.${key}`);
  }
}

async function assertOpensWhole(pinned: any, format: number, data: string, flags: string[] = []) {
  const { seats, records, community } = pinned;
  const own = [`--admin-token=${ADMIN_TOKEN}`, "--rate-limit=0", "--ssh-port=0"];
  await using server = await serveProcess(data, [...own, ...flags]);
  assertKept(await recordsOf(server), records);
  await (await server.connect()).refused("banned", "hello", { name: "troll" });
  const clients = [];
  for (const { name, token, state } of seats) {
    const client = await server.connect();
    await client.refused("name_taken", "hello", { name });
    const { room, seat, n } = await client.ok("resume", { token });
    assert.deepEqual([room, seat, n], [state.room, state.seat, state.seat === 0 ? 7 : undefined]);
    const { players: _players, paused: _paused, ...lasting } = state;
    assertKept((await client.ok("look")).state, lasting, name);
    clients.push(client);
  }
  for (const client of clients) await client.ok("leave");
  assert.equal((await clients[0].ok("history")).items.length, 2);
  await (await server.connect()).ok("login", { name: seats[0].name, password: PASSWORD });
  // The first release had none of that.
  if (community) await assertCommunityKept(server, community, format);
}

/** The OpenAPI document called a part of a path optional, which OpenAPI forbids and the route never allowed. */
const CORRECTED = ["required=false", "schema.type[]=integer", "schema.type[]=null"]
  .map((fact) => `.paths./api/v1/matches/{id}/frames/{step}.get.parameters[step].${fact}`);

/** CHANGELOG.md has their upgrade steps. A request that still has one is not refused for it. */
const REMOVED = ["act.properties.repeat", "password.properties.renew"]
  .map((field) => `.request.${field}.type=boolean`)
  // A game that keeps secrets past its end has no seed in a player's replay.
  .concat(".ok.replay.required[]=seed")
  // It is null only after `screen` or `wait`, which no release had.
  .concat(["create", "join"].map((type) => `.ok.${type}.properties.seat.type=integer`))
  // A request may now leave it out, which breaks no program that sends it.
  .concat(".request.watch.required[]=room");

Deno.test("a program that was typed against any release still checks", async () => {
  const programs = Object.keys(RELEASES).map((release) =>
    join(import.meta.dirname!, release, "program.ts")
  );
  const args = ["check", LOCKED, "--quiet", ...programs];
  const { code, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).output();
  assert.equal(code, 0, new TextDecoder().decode(stderr));
});

let surface: ReturnType<typeof surfaceOf> | undefined;

for (const [release, format] of Object.entries(RELEASES)) {
  const path = (name: string) => join(import.meta.dirname!, release, name);
  const bytes = (name: string) => gunzipSync(Deno.readFileSync(path(`${name}.gz`)));
  const json = (name: string) => JSON.parse(bytes(name).toString());
  const killedFolder = () => {
    const folder = scratchFolder();
    for (const name of ["parlor.db", "parlor.db-wal"]) {
      Deno.writeFileSync(join(folder.path, name), bytes(name));
    }
    return folder;
  };

  Deno.test(`every export, flag, message, route and metric of ${release} is still there`, async () => {
    const today = await (surface ??= surfaceOf(ROOT));
    for (const [kind, facts] of Object.entries<string[]>(json("surface.json"))) {
      assert.deepEqual(
        [...new Set(facts).difference(new Set([...today[kind], ...CORRECTED, ...REMOVED]))],
        [],
        `${kind} are gone`,
      );
    }
  });

  Deno.test(`a data folder that ${release} left when it was killed opens whole`, async () => {
    using data = killedFolder();
    await assertOpensWhole(json("sqlite.json"), format, data.path);
  });

  Deno.test(`a start that is refused leaves the folder of ${release} as it was`, async () => {
    using data = killedFolder();
    using taken = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    const { port } = taken.addr;
    const mistakes: [ServerOptions, RegExp][] = [
      [{ adminToken: "short", adminName: ["example.org"] }, /at least 16/],
      [{ adminName: ["no name"] }, /--admin-name/],
      [{ allowOrigin: ["nowhere"] }, /--allow-origin/],
      [{ trustProxy: ["nobody"] }, /--trust-proxy/],
      [{ proxyProtocol: true }, /--proxy-protocol/],
      [{ sshPort: port }, /in use.*--ssh-port/],
      [{ adminPort: port }, /in use.*--admin-port/],
    ];
    for (const [options, words] of mistakes) {
      await assert.rejects(liveServer({ ...options, data: data.path }), words);
      for (const name of ["parlor.db", "parlor.db-wal"]) {
        assert.ok(bytes(name).equals(Deno.readFileSync(join(data.path, name))), `${words}`);
      }
    }
  });

  withServers.test(`that folder of ${release} moves into PostgreSQL whole`, async () => {
    using data = killedFolder();
    await using db = await testPostgres();
    await using nats = await scratchNats();
    const { code, stderr } = await runParlor([
      "migrate",
      "--data",
      data.path,
      "--database",
      db.url,
    ]);
    assert.equal(code, 0, stderr);
    await assertOpensWhole(json("sqlite.json"), format, data.path, [
      "--database",
      db.url,
      "--nats",
      nats.url,
    ]);
  });

  withServers.test(`a PostgreSQL dump of ${release} opens whole`, async () => {
    using data = scratchFolder();
    await using db = await testPostgres();
    await using nats = await scratchNats();
    // Its node was killed long ago, and lines that begin with a backslash are for psql.
    const dump = bytes("postgres.sql").toString().replace(/^\\.*/gm, "");
    await db.query(`${dump}; DELETE FROM parlor.nodes`);
    const flags = ["--database", db.url, "--nats", nats.url];
    await assertOpensWhole(json("postgres.json"), format, data.path, flags);
  });
}
