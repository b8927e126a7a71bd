/**
 * What a cluster costs. PostgreSQL, which syncs its commits, NATS and the nodes are processes on
 * loopback, with the default lease. The two servers count their own messages and statements.
 */
import { freePort } from "../server/cluster/scratch_servers.ts";
import {
  type TestCluster,
  testCluster,
  type TestNode,
} from "../tests/server/cluster/test_cluster.ts";
import { progress } from "./kit/benchmark.ts";
import { type Client, guest } from "./kit/client.ts";
import { closeLinks } from "./kit/link.ts";
import { cpuMs } from "./kit/proc.ts";
import { atMost, figure, isMet, markdownReport, NOISE, under } from "./kit/report.ts";
import { largest, median, sum } from "./kit/statistics.ts";
import { repeatFor, sleep, timed, times, until } from "./kit/tasks.ts";

const ROOMS_PER_NODE = 100;
const WARM_UP_MS = 3000;
const MEASURE_MS = 4000;
/** While rooms change hands, each moves this often. */
const PACE_MS = 100;
const MATCH = { game: "tictactoe", options: { rounds: 1000 } };
/** A draw, as rows and columns, whoever begins. */
const DRAW = [[0, 0], [0, 1], [0, 2], [1, 1], [1, 0], [1, 2], [2, 1], [2, 0], [2, 2]];

/** A match whose first player is on the room's node, and whose second is on another. */
class Duel {
  #moves = 0;

  constructor(readonly players: readonly Client[], readonly home: TestNode) {}

  static async between(home: TestNode, away: TestNode): Promise<Duel> {
    const [host, visitor] = await Promise.all(
      [home, away].map(({ ports }) => guest({ port: ports.json })),
    );
    const { room } = await host.request("create", MATCH);
    await visitor.request("join", { room });
    return new Duel([host, visitor], home);
  }

  /** Rounds have an odd number of moves, and are begun in turns. */
  get turn(): number {
    return this.#moves % 2;
  }

  async move(): Promise<void> {
    const [row, col] = DRAW[this.#moves % DRAW.length];
    await this.players[this.turn].request("act", { action: { type: "mark", row, col } });
    this.#moves++;
  }
}

const monitorPort = freePort();

async function counters({ db, nats, nodes }: TestCluster) {
  const varz = await (await fetch(`http://127.0.0.1:${monitorPort}/varz`)).json();
  const [{ statements, bytes, pids }] = await db.query(
    `SELECT (SELECT sum(calls)::bigint FROM pg_stat_statements) AS statements,
       pg_total_relation_size('parlor.runs') AS bytes,
       (SELECT array_agg(pid) FROM pg_stat_activity WHERE backend_type !~ 'autovacuum') AS pids`,
  );
  return {
    messages: varz.in_msgs as number,
    statements: statements as number,
    bytes: bytes as number,
    nodeUs: 1000 * sum(nodes.map(({ pid }) => cpuMs(pid))),
    natsUs: 1000 * cpuMs(nats.pid!),
    postgresUs: 1000 * sum(pids.map(cpuMs)),
  };
}

type Costs = Awaited<ReturnType<typeof counters>> & { readonly rate: number };

/** What each move adds to the counters, while `lanes` each make one move after another. */
async function costs(cluster: TestCluster, lanes: (() => Promise<void>)[]): Promise<Costs> {
  let moves = 0;
  const before = await counters(cluster);
  await Promise.all(lanes.map((move) => repeatFor(MEASURE_MS, () => move().then(() => moves++))));
  const perMove = Object.entries(await counters(cluster))
    .map(([name, count]) => [name, (count - before[name as keyof typeof before]) / moves]);
  return { ...Object.fromEntries(perMove), rate: 1000 * moves / MEASURE_MS };
}

async function measure(cluster: TestCluster) {
  const { nodes } = cluster;
  progress(`${nodes.length} nodes`);
  // Each node's rooms have their visitors on all of the others.
  const duels = await times(ROOMS_PER_NODE * nodes.length, (index) => {
    const offset = 1 + Math.floor(index / nodes.length) % (nodes.length - 1);
    return Duel.between(nodes[index % nodes.length], nodes[(index + offset) % nodes.length]);
  });
  await Promise.all(duels.map((duel) => repeatFor(WARM_UP_MS, () => duel.move())));
  const busy = await costs(cluster, duels.map((duel) => () => duel.move()));

  const waits: number[][] = [[], []];
  let turns = 0;
  const single = await costs(cluster, [async () => {
    const duel = duels[Math.floor(turns++ / DRAW.length / 2) % duels.length];
    waits[duel.turn].push(await timed(() => duel.move()));
  }]);
  const [localMs, crossingMs] = waits.map(median);
  return { duels, busy, single, localMs, crossingMs };
}

/** The longest that any move waits while `node` drains. */
async function handOver(node: TestNode, duels: readonly Duel[]): Promise<number> {
  const waits: number[] = [];
  const playing = Promise.all(duels.map(async (duel, index) => {
    await sleep(index * PACE_MS / duels.length);
    await repeatFor(MEASURE_MS, async () => {
      waits.push(await timed(() => duel.move()));
      await sleep(PACE_MS);
    });
  }));
  await sleep(MEASURE_MS / 4);
  const { status } = await node.admin("/api/v1/drain", "POST", {});
  if (status !== 200) throw new Error(`The drain was answered with ${status}`);
  await playing;
  return largest(waits);
}

/** From the kill of a node until the last of its rooms shows itself to its visitor again. */
function takeOver(node: TestNode, duels: readonly Duel[]): Promise<number> {
  const waiting = new Set(
    duels.filter(({ home }) => home === node).map(({ players }) => players[1]),
  );
  for (const visitor of waiting) {
    visitor.onPush = ({ type }) => type === "state" && waiting.delete(visitor);
  }
  return timed(async () => {
    await node.kill("SIGKILL");
    await until(60_000, "the takeover", () => waiting.size === 0);
  });
}

async function main(): Promise<boolean> {
  await using cluster = await testCluster(2, {
    flags: ["--lease-seconds=5"],
    postgres: ["shared_preload_libraries=pg_stat_statements"],
    nats: [`--http_port=${monitorPort}`],
  });
  await cluster.db.query("CREATE EXTENSION pg_stat_statements");
  const two = await measure(cluster);
  await Promise.all(two.duels.flatMap(({ players }) => players).map((it) => it.request("quit")));
  await cluster.add(2);
  const four = await measure(cluster);
  const [first, second] = cluster.nodes;
  progress("drain");
  const pauseMs = await handOver(first, four.duels);
  progress("kill -9");
  const takeoverMs = await takeOver(second, four.duels);
  closeLinks();

  const row = (name: string, of: (run: typeof two) => number) => [name, of(two), of(four)];
  const growth = (count: "messages" | "statements"): number =>
    four.single[count] / two.single[count];
  const report = {
    details: {
      columns: ["Per move", "2 nodes", "4 nodes"],
      rows: [
        row("One at a time: median ms, on the room's node", (run) => run.localMs),
        row("One at a time: median ms, from another node", (run) => run.crossingMs),
        row("One at a time: NATS messages", (run) => run.single.messages),
        row("One at a time: statements", (run) => run.single.statements),
        row("Saturated: NATS messages", (run) => run.busy.messages),
        row("Saturated: statements", (run) => run.busy.statements),
        row("Saturated: CPU µs, all nodes", (run) => run.busy.nodeUs),
        row("Saturated: CPU µs, PostgreSQL", (run) => run.busy.postgresUs),
        row("Saturated: CPU µs, NATS", (run) => run.busy.natsUs),
        row("Saturated: bytes of journal, with its index", (run) => run.busy.bytes),
        row("Saturated: moves a second", (run) => run.busy.rate),
      ],
    },
    figures: [
      figure(
        "Added by crossing, median",
        largest([two, four].map((run) => run.crossingMs - run.localMs)),
        "ms",
        under(2),
      ),
      figure("NATS messages a move, 4 nodes to 2", growth("messages"), "x", atMost(NOISE)),
      figure("Statements a move, 4 nodes to 2", growth("statements"), "x", atMost(NOISE)),
      figure(`Longest wait in a drain of ${ROOMS_PER_NODE} rooms`, pauseMs, "ms", under(1000)),
      figure(
        `From kill -9 until ${ROOMS_PER_NODE} rooms are back`,
        takeoverMs / 1000,
        "s",
        under(10),
      ),
    ],
  };
  console.log(markdownReport(report));
  return report.figures.every(isMet);
}

Deno.exit(await main() ? 0 : 1);
