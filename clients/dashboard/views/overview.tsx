import type { VNode } from "preact";
import type { Stats } from "../../../protocol/admin.ts";
import { Chart, type ChartSpec } from "../chart.tsx";
import { count, megabytes, milliseconds } from "../format.ts";
import { useLive } from "../live.ts";
import { Facts, GameLabel, Panel, Pending, View } from "../parts.tsx";
import { Rows } from "../table.tsx";

const CODES_SHOWN = 6;

const CHARTS: readonly ChartSpec[] = [{
  title: "Players",
  series: [{ label: "Players", of: (s) => s.players }, { label: "Rooms", of: (s) => s.rooms }],
  leastTop: 4,
  format: count,
}, {
  title: "Moves a second",
  series: [
    { label: "Moves", of: (s) => s.rates.moves },
    { label: "Refusals", of: (s) => s.rates.refusals },
  ],
  leastTop: 4,
  format: count,
}, {
  title: "Latency",
  series: [
    { label: "Median", of: (s) => s.latency.moveP50Ms },
    { label: "p99", of: (s) => s.latency.moveP99Ms },
    { label: "Loop lag", of: (s) => s.latency.loopLagMs },
  ],
  leastTop: 8,
  format: milliseconds,
}, {
  title: "Memory",
  series: [{ label: "Resident", of: (s) => s.memoryBytes }, {
    label: "Heap",
    of: (s) => s.heapBytes,
  }],
  leastTop: 1,
  format: megabytes,
}];

export function Overview(): VNode {
  const { history } = useLive();
  const stats = history.at(-1);
  return (
    <View title="Overview">
      {!stats ? <Pending /> : (
        <>
          <Tiles {...stats} />
          <div class="columns halves">
            {CHARTS.map((spec) => <Chart key={spec.title} spec={spec} history={history} />)}
          </div>
          <div class="columns thirds">
            <RoomsByGame {...stats} />
            <Refusals {...stats} />
            <Faults {...stats} />
          </div>
        </>
      )}
    </View>
  );
}

function Tiles(stats: Stats): VNode {
  const transports = Object.entries(stats.connectionsByTransport).filter(([, open]) => open > 0)
    .map(([transport, open]) => `${count(open)} ${transport}`);
  const playing = Object.values(stats.roomsByGame).reduce((sum, { playing }) => sum + playing, 0);
  const tiles = [
    ["Players", count(stats.players), transports.join(" · ") || "Nobody is connected"],
    ["Rooms", count(stats.rooms), `${count(playing)} playing`],
    ["Moves a second", count(stats.rates.moves), `${count(stats.totals.moves)} since the start`],
    ["Actors", count(stats.actors), `Deepest mailbox: ${count(stats.deepestMailbox)}`],
  ];
  return (
    <dl class="tiles">
      {tiles.map(([label, figure, detail]) => (
        <div key={label} class="card">
          <dt>{label}</dt>
          <dd class="figure">{figure}</dd>
          <dd class="muted small">{detail}</dd>
        </div>
      ))}
    </dl>
  );
}

function RoomsByGame({ roomsByGame }: Stats): VNode {
  const games = Object.entries(roomsByGame).sort(([a], [b]) => a.localeCompare(b));
  return (
    <Panel title="Rooms by game">
      <Rows items={games} label="Rooms by game" empty="No room is open.">
        {([game, { waiting, playing, over }]) => ({
          Game: <GameLabel game={game} />,
          "#Waiting": count(waiting),
          "#Playing": count(playing),
          "#Over": count(over),
        })}
      </Rows>
    </Panel>
  );
}

function commonest(counts: Readonly<Record<string, number>>): [string, string][] {
  return Object.entries(counts).sort(([, a], [, b]) => b - a).slice(0, CODES_SHOWN)
    .map(([code, times]) => [code, count(times)]);
}

function Refusals({ totals }: Stats): VNode {
  const facts = commonest(totals.refusals);
  return (
    <Panel title="Commonest refusals">
      {facts.length === 0 ? <p class="empty">Nothing was refused.</p> : <Facts facts={facts} />}
    </Panel>
  );
}

function Faults({ totals }: Stats): VNode {
  const drops = commonest(totals.droppedClients);
  return (
    <Panel title="Since the start">
      <Facts
        facts={[
          ["Actors restarted", count(totals.restarts)],
          ["Mailbox overflows", count(totals.overflows)],
          ["Messages undelivered", count(totals.undelivered)],
          ...drops.map(([reason, times]) => [`Clients dropped: ${reason}`, times] as const),
          ...drops.length === 0 ? [["Clients dropped", "0"] as const] : [],
        ]}
      />
    </Panel>
  );
}
