import { scratchNats } from "../../../server/cluster/scratch_servers.ts";
import { scratchFolder, serveProcess } from "../../support/live.ts";
import { relayTo } from "./relay.ts";
import { eventually, testPostgres } from "./servers.ts";

export type TestCluster = Awaited<ReturnType<typeof testCluster>>;
export type TestNode = Awaited<ReturnType<typeof startNode>>;

const LEASE_MS = 2000;

export interface Setup {
  /** Each node reaches the two servers through relays of its own. */
  readonly lossy?: boolean;
  readonly flags?: string[];
  readonly env?: Record<string, string>;
  readonly postgres?: string[];
  readonly nats?: string[];
}

export async function startNode(database: string, natsUrl: string, setup: Setup = {}) {
  const { lossy, flags = [], env } = setup;
  await using opened = new AsyncDisposableStack();
  const data = opened.use(scratchFolder()).path;
  const toNats = lossy ? opened.use(await relayTo(natsUrl)) : null;
  const toPostgres = lossy ? opened.use(await relayTo(database)) : null;
  const process = opened.use(
    await serveProcess(data, [
      ...["--database", toPostgres?.url ?? database, "--nats", toNats?.url ?? natsUrl],
      ...[`--lease-seconds=${LEASE_MS / 1000}`, "--rate-limit=0", "--max-per-address=0"],
      ...["--web-port=off", ...flags],
    ], { env }),
  );
  const token = Deno.readTextFileSync(`${data}/admin-token`).trim();
  async function admin(path: string, method = "GET", body?: object) {
    const response = await fetch(`http://127.0.0.1:${process.ports.admin}${path}`, {
      method,
      headers: {
        authorization: `Bearer ${token}`,
        ...body && { "content-type": "application/json" },
      },
      body: body && JSON.stringify(body),
    });
    return { status: response.status, body: JSON.parse(await response.text() || "null") };
  }
  const { items } = (await admin("/api/v1/nodes")).body;
  const id: string = items.find(({ self }: { self: boolean }) => self).node;
  const held = opened.move();
  const dispose = () => held.disposeAsync();
  return {
    ...process,
    id,
    token,
    admin,
    toNats: toNats!,
    toPostgres: toPostgres!,
    [Symbol.asyncDispose]: dispose,
  };
}

/** PostgreSQL, NATS, and nodes that start together, each a process. */
export async function testCluster(size: number, setup: Setup = {}) {
  await using opened = new AsyncDisposableStack();
  const nats = opened.use(await scratchNats(setup.nats));
  const db = opened.use(await testPostgres(setup.postgres));
  /** Those that run. */
  const nodes: TestNode[] = [];
  const started: TestNode[] = [];
  opened.defer(async () => void await Promise.all(started.map((n) => n[Symbol.asyncDispose]())));

  async function add(count = 1) {
    const starts = Array.from({ length: count }, () => startNode(db.url, nats.url, setup));
    for (const start of await Promise.allSettled(starts)) {
      if (start.status === "fulfilled") started.push(start.value);
    }
    nodes.push(...await Promise.all(starts));
    return nodes.at(-1)!;
  }
  await add(size);
  const held = opened.move();

  /** The id of each open room's owner, by key, and the lobby's. */
  async function owners(): Promise<Record<string, string | null>> {
    const rows = await db.query(
      `SELECT key, node FROM parlor.rooms WHERE key IS NOT NULL
       UNION SELECT 'the lobby', lobby_node FROM parlor.cluster`,
    );
    return Object.fromEntries(rows.map(({ key, node }) => [key, node]));
  }
  return {
    nats,
    db,
    nodes,
    add,
    owners,
    ownerOf: (room: string) =>
      eventually(async () => {
        const owner = (await owners())[room];
        return nodes.find(({ id }) => id === owner);
      }),
    /** Takes a node out of those that clients connect to. */
    remove: (node: TestNode) => void nodes.splice(nodes.indexOf(node), 1),
    logs: () => started.map(({ id, output }) => `--- ${id}\n${output.stderr}`).join(""),
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}
