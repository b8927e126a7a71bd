import type { FunctionComponent, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { LiveContext, useLive, useServer } from "./live.ts";
import { linkTo, parseRoute, type Route, type Section } from "./route.ts";
import { Sidebar } from "./sidebar.tsx";
import { Accounts } from "./views/accounts.tsx";
import { Actors } from "./views/actors.tsx";
import { Audit } from "./views/audit.tsx";
import { Deliveries } from "./views/deliveries.tsx";
import { Leaderboards } from "./views/leaderboards.tsx";
import { Matches } from "./views/matches.tsx";
import { Nodes } from "./views/nodes.tsx";
import { Overview } from "./views/overview.tsx";
import { Players } from "./views/players.tsx";
import { Projector } from "./views/projector.tsx";
import { Replay } from "./views/replay.tsx";
import { Room } from "./views/room.tsx";
import { Rooms } from "./views/rooms.tsx";
import { Trace } from "./views/trace.tsx";
import { Tournament } from "./views/tournament.tsx";
import { Tournaments } from "./views/tournaments.tsx";

const TOAST_MS = 5000;

/** A section's own view, and that of one of its items. */
const VIEWS: Record<Section, [FunctionComponent, FunctionComponent<Route>?]> = {
  overview: [Overview],
  rooms: [Rooms, Room],
  actors: [Actors],
  players: [Players, Trace],
  accounts: [Accounts],
  addresses: [Players, Trace],
  matches: [Matches, Replay],
  deliveries: [Deliveries],
  tournaments: [Tournaments, Tournament],
  projector: [Tournaments, Projector],
  leaderboards: [Leaderboards],
  nodes: [Nodes],
  audit: [Audit],
};

function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => addEventListener("hashchange", () => setHash(location.hash)), []);
  return parseRoute(hash);
}

export function App(): VNode {
  const { section, subject } = useRoute();
  const [toast, setToast] = useState<{ message: string } | null>(null);
  const [Whole, Item] = VIEWS[section];
  const isTrace = Item === Trace && subject !== "";
  const isProjector = Item === Projector && subject !== "";
  const live = useServer((message) => setToast({ message }), isTrace);
  useEffect(() => {
    const readingMs = 150 * (toast?.message.length ?? 0);
    const timer = setTimeout(() => setToast(null), Math.max(TOAST_MS, readingMs));
    return () => clearTimeout(timer);
  }, [toast]);

  return (
    <LiveContext.Provider value={live}>
      {!isProjector && <Sidebar current={section === "addresses" ? "players" : section} />}
      <main class="stack">
        {!isProjector && <Warnings />}
        {Item && subject
          ? <Item key={`${section} ${subject}`} section={section} subject={subject} />
          : <Whole />}
      </main>
      <div class="toast" role="status">{toast && <p class="card">{toast.message}</p>}</div>
    </LiveContext.Provider>
  );
}

function Warnings(): VNode | null {
  const { connection, cause, history } = useLive();
  const { total = 0, silent = 0, draining = 0 } = history.at(-1)?.nodes ?? {};
  if (connection === "lost") {
    return (
      <p class="banner danger" role="alert">
        {cause ?? "The connection to the server is lost."}{" "}
        What you see is out of date. Trying again…
      </p>
    );
  }
  if (silent > 0) {
    return (
      <p class="banner danger" role="alert">
        No answer from {silent} of {total}{" "}
        <a href={linkTo("nodes")}>nodes</a>, whose figures are missing.
      </p>
    );
  }
  if (history.at(-1)?.full) {
    return (
      <p class="banner warn" role="status">
        {total === 1 ? "The server" : "A node"}{" "}
        is full: it refuses new matches, so that those that run keep their pace.
      </p>
    );
  }
  if (draining === 0) {
    return !history.at(-1)?.stuckResults ? null : (
      <p class="banner warn" role="status">
        Your app has failed to take{" "}
        <a href={linkTo("deliveries")}>some results</a>. They are kept, and sent again.
      </p>
    );
  }
  return (
    <p class="banner warn" role="status">
      {total === 1
        ? "The server is draining: no new match begins."
        : `Draining: ${draining} of ${total} nodes.`}
    </p>
  );
}
