import type * as Prometheus from "prom-client";
import bareCounter from "prom-client/lib/counter.js";
import bareGauge from "prom-client/lib/gauge.js";
import bareRegistry from "prom-client/lib/registry.js";
import { LOBBY } from "../../actors/lobby/messages.ts";
import type { Core } from "../node/core.ts";
import { BUCKETS_MS, type Latencies } from "../node/metrics.ts";
import { sum } from "./figures.ts";
import type { Reach } from "./reach.ts";

// The package's index loads thirty more files at once, which would hold up every match.
const Counter: typeof Prometheus.Counter = bareCounter;
const Gauge: typeof Prometheus.Gauge = bareGauge;
const Registry: typeof Prometheus.Registry = bareRegistry;

type Sample = readonly [labels: Record<string, string>, value: number];

/** This node's metrics, as Prometheus text. Summed over a cluster's nodes, nothing counts twice. */
export async function scrape(core: Core, reach: Reach): Promise<Response> {
  const { system, metrics } = core;
  const figures = await reach.askNode(system.node, { type: "figures" });
  const kinds = await reach.askNode(system.node, { type: "kinds" });
  const { totals } = figures;
  const byKind = (field: "count" | "mailbox" | "deepestMailbox"): Sample[] =>
    kinds.map((tally) => [{ kind: tally.kind }, tally[field]]);

  const registry = new Registry();
  function add(name: string, help: string, value: number | Sample[]): void {
    const samples: Sample[] = typeof value === "number" ? [[{}, value]] : value;
    const labelNames = Object.keys(samples[0]?.[0] ?? {});
    const config = { name: `parlor_${name}`, help, labelNames, registers: [registry] };
    const metric = name.endsWith("_total") ? new Counter(config) : new Gauge(config);
    if (samples.length === 0) metric.remove({});
    for (const [labels, amount] of samples) metric.inc(labels, amount);
  }
  const time = (of: string, help: string, latencies: Latencies): void =>
    registry.registerMetric(histogram(of, help, latencies));

  add("connections", "Open connections", by("transport", figures.connectionsByTransport));
  if (system.has(LOBBY)) {
    const { players, roomsByGame } = await reach.census();
    const none = { waiting: 0, playing: 0, over: 0 };
    const rooms = core.services.catalog.games.flatMap(({ id: game }) =>
      by("status", roomsByGame[game] ?? none).map(([labels, n]): Sample => [{ game, ...labels }, n])
    );
    add("players", "Connected players, of the whole server", players);
    add("rooms", "Open rooms, of the whole server", rooms);
    add("stuck_results", "Results that the app failed to take", await reach.stuckResults() ?? []);
  }
  add("full", "1 while new matches are refused", Number(figures.full));
  add("moves_total", "Actions committed", totals.moves);
  add("refusals_total", "Requests and connections refused", by("code", totals.refusals));
  add("dropped_clients_total", "Clients dropped for a fault", by("reason", totals.droppedClients));
  add("actors", "Actors alive", byKind("count"));
  add("mailbox_messages", "Messages that wait", byKind("mailbox"));
  add("mailbox_depth_max", "Messages in the deepest mailbox", byKind("deepestMailbox"));
  add("mailbox_overflows_total", "Messages that met a full mailbox", totals.overflows);
  add("undelivered_messages_total", "Messages for an actor that was gone", totals.undelivered);
  add("actor_restarts_total", "Actors restarted after an exception", totals.restarts);
  add("memory_resident_bytes", "Resident memory", figures.memoryBytes);
  add("memory_heap_bytes", "JavaScript heap in use", figures.heapBytes);
  time("move_latency", "From accepting a move to announcing it", metrics.moveLatency);
  time("commit_latency", "One commit of the store", metrics.commitLatency);
  time("event_loop_lag", "How late a timer fires", metrics.loopLag);
  return new Response(await registry.metrics(), {
    headers: { "Content-Type": registry.contentType },
  });
}

function by(label: string, counts: Readonly<Record<string, number>>): Sample[] {
  return Object.entries(counts).map(([name, count]) => [{ [label]: name }, count]);
}

/** prom-client's own histogram takes single observations only, but its registry takes any `get`. */
function histogram(of: string, help: string, { counts, sumMs }: Latencies): Prometheus.Metric {
  const name = `parlor_${of}_seconds`;
  const buckets = counts.map((_, i) => ({
    metricName: `${name}_bucket`,
    labels: { le: i < BUCKETS_MS.length ? BUCKETS_MS[i] / 1000 : "+Inf" },
    value: sum(counts.slice(0, i + 1)),
  }));
  const values = [
    ...buckets,
    { metricName: `${name}_sum`, labels: {}, value: sumMs / 1000 },
    { metricName: `${name}_count`, labels: {}, value: sum(counts) },
  ];
  return {
    name,
    get: () => ({ name, help, type: "histogram", values }),
  } as unknown as Prometheus.Metric;
}
