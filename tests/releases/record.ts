// deno-lint-ignore-file no-explicit-any
/**
 * Pins a release: `deno run -A tests/releases/record.ts <its checkout> <its commit>` runs it, kills
 * it, and keeps what it stored and offered in a folder here. A pinned release is never recorded anew.
 */
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { scratchNats, serverFolders } from "../../server/cluster/scratch_servers.ts";
import { testPostgres } from "../server/cluster/servers.ts";
import { FREE_PORTS, scratchFolder, whenReady } from "../support/live.ts";
import { mark, ONE_DOOR, winRound } from "../support/moves.ts";
import { findProgram } from "../support/programs.ts";
import { gatherCommunity } from "./community.ts";
import { ADMIN_TOKEN, adminOf, PASSWORD, recordsOf } from "./records.ts";
import { parlorOf, surfaceOf } from "./surface.ts";

const OPENINGS = {
  tictactoe: [{ rounds: 100 }, mark(2, 2)],
  dara: [{}, { type: "place", row: 2, col: 2 }],
  treasure: [ONE_DOOR, { type: "enter" }],
  battleship: [{ size: 8 }, { type: "fire", row: 1, col: 1 }],
  bombman: [{}, { type: "step", dir: "down" }],
};

const [checkout, commit] = Deno.args;
const folder = join(import.meta.dirname!, commit);
const keep = (name: string, content: Uint8Array | string) =>
  Deno.writeFileSync(join(folder, `${name}.gz`), gzipSync(content), { createNew: true });

/** Plays every game to its end and into a second match, and is killed in the middle of those. */
async function populate(...flags: string[]) {
  const all = [
    ...FREE_PORTS,
    "--log-format=json",
    "--rate-limit=0",
    "--ssh-port=0",
    `--admin-token=${ADMIN_TOKEN}`,
  ];
  await using server = await whenReady(parlorOf(checkout, "serve", ...all, ...flags).spawn());
  const community = await gatherCommunity(server);
  const seats = [];
  for (const [game, [options, action]] of Object.entries(OPENINGS)) {
    const pair = [await server.player(`${game} Ã`), await server.player(`${game} 李`)];
    const [a, b] = pair;
    for (const player of game === "bombman" ? [a] : pair) {
      await player.ok("register", { password: PASSWORD });
    }
    for (const room of [`old ${game}`, game]) {
      await a.ok("create", { game, room, options });
      await b.ok("join", { room });
      if (game === "bombman") { for (const player of pair) await player.ok("ready"); }
      if (a.state.seats.max > 2) await a.ok("start");
      for (let round = 0; game === "tictactoe" && round < 24; round++) {
        await winRound(...round % 2 ? [b, a] as const : [a, b] as const);
      }
      await a.act(action, 7);
      if (room !== game) { for (const player of [b, a]) await player.ok("leave"); }
    }
    for (const player of pair) {
      const { name, token } = player;
      seats.push({ name, token, state: (await player.ok("look")).state });
    }
  }
  const admin = adminOf(server.ports.admin);
  await admin("bans", { name: "Troll", reason: "spam" });
  await admin("bans", { address: "192.0.2.0/24" });
  await admin(`players/${encodeURIComponent("dara 李")}/mute`, {});
  const records: any = await recordsOf(server);
  await server.kill("SIGKILL");
  return JSON.stringify({ seats, records, community });
}

Deno.mkdirSync(folder);
keep("surface.json", JSON.stringify(await surfaceOf(checkout)));

using data = scratchFolder();
keep("sqlite.json", await populate("--data", data.path));
for (const name of ["parlor.db", "parlor.db-wal"]) {
  keep(name, Deno.readFileSync(join(data.path, name)));
}

await using db = await testPostgres();
await using nats = await scratchNats();
keep(
  "postgres.json",
  await populate("--data", data.path, "--database", db.url, "--nats", nats.url),
);
const args = ["--schema=parlor", "--inserts", "--no-owner", db.url];
const { stdout } = await new Deno.Command(findProgram("pg_dump", serverFolders())!, { args })
  .output();
keep("postgres.sql", stdout);
