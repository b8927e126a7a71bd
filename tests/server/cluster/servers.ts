import { scratchPostgres, serverFolders } from "../../../server/cluster/scratch_servers.ts";
import { Pool } from "../../../server/store/postgres/database.ts";
import { scratchFolder } from "../../support/live.ts";
import { needs } from "../../support/programs.ts";

export const withPostgres = needs("initdb", "postgresql", serverFolders());
const withNats = needs("nats-server", "nats-server", serverFolders());
export const withServers = withPostgres.path ? withNats : withPostgres;

/** A PostgreSQL server for one test, and a way to look into it. */
export async function testPostgres(settings = ["fsync=off"]) {
  await using opened = new AsyncDisposableStack();
  const server = opened.use(await scratchPostgres(opened.use(scratchFolder()).path, settings));
  const pool = opened.use(new Pool(server.url, { connections: 2, timeoutMs: 0 }));
  const held = opened.move();
  return {
    server,
    pool,
    url: server.url,
    // deno-lint-ignore no-explicit-any
    query: pool.query<any>,
    empty: () => pool.query("DROP SCHEMA IF EXISTS parlor CASCADE"),
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}

/** Tries until `find` gives something. */
export async function eventually<Found>(find: () => Found | Promise<Found>, patienceMs = 60_000) {
  for (const since = Date.now(); Date.now() - since < patienceMs;) {
    const found = await find();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  throw new Error(`Waited in vain for ${find}`);
}
