import type { VNode } from "preact";
import {
  describeEntry,
  describeFixture,
  describeKept,
} from "../../../protocol/tournament_wording.ts";
import type { TournamentEntry } from "../../sdk/mod.ts";
import { useVisit } from "../hooks.ts";
import { isHome, linkTo } from "../route.ts";

/** How the player stands in a tournament. */
export function EntryNote({ entry }: { readonly entry: TournamentEntry }): VNode {
  const { language } = useVisit();
  return (
    <p class="banner entrant" role="status">
      <a href={linkTo("tournaments", entry.tournament)}>
        <bdi>{entry.tournament}</bdi>
      </a>{" "}
      {describeEntry(entry, language)}
    </p>
  );
}

/** Above the screen: in a room one line, which a phone keeps in view, and elsewhere the entries. */
export function Entries(): VNode | null {
  const { client: { entries, seats, state }, navigation: { route }, language } = useVisit();
  const kept = describeKept({ entries, seats }, state, language);
  if (kept) return <p class="banner warn top-line" role="alert">{kept}</p>;
  if (state && isHome(route)) {
    const fixture = describeFixture(state, language);
    return fixture ? <p class="banner top-line">{fixture}</p> : null;
  }
  const shown = entries.filter(({ status }) =>
    status !== "over" || isHome(route) || route.page === "tournaments"
  );
  return <>{shown.map((entry) => <EntryNote key={entry.tournament} entry={entry} />)}</>;
}
