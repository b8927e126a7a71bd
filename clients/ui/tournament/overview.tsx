import type { VNode } from "preact";
import type { State } from "../../../protocol/records.ts";
import { namesBySeat } from "../../../protocol/room_copy.ts";
import {
  describeTieBreaks,
  STANDING_COLUMNS,
  TOURNAMENT_STRINGS,
} from "../../../protocol/tournament_wording.ts";
import type { TournamentOverview } from "../../../protocol/tournaments.ts";
import { Board } from "../board.tsx";
import { useStrings } from "../language.ts";
import { Crosstable, type Links, Rounds } from "./results.tsx";

/** A crosstable of more players cannot be read. */
const MAX_CROSSED = 32;

interface Props {
  readonly overview: TournamentOverview;
  readonly links: Links;
  /** The reader's name. */
  readonly own?: string;
}

/** Standings, running boards and results: the same for the projector and for a player. */
export function Overview({ overview, links, own }: Props): VNode {
  const t = useStrings(TOURNAMENT_STRINGS);
  const { tournament: { format, paired }, items, pairings, boards } = overview;
  const crossed = (format === "round_robin" || format === "swiss") && items.length <= MAX_CROSSED &&
    pairings.length === paired;
  const results = t(crossed ? "crosstable" : format === "knockout" ? "bracket" : "matches");
  return (
    <div class="tournament">
      <section class="card stack">
        <h2>{t("standings")}</h2>
        {items.length > 0
          ? <Standings overview={overview} own={own} />
          : <p class="empty">{t("nobody")}</p>}
        <p class="muted small">{describeTieBreaks(overview.tournament, t)}</p>
      </section>
      {pairings.length > 0 && (
        <section class="card stack">
          <h2>{results}</h2>
          <div class="tournament-scroller" role="group" aria-label={results} tabIndex={0}>
            {crossed
              ? <Crosstable overview={overview} />
              : <Rounds pairings={pairings} links={links} />}
          </div>
        </section>
      )}
      {boards.length > 0 && (
        <section class="tournament-boards" aria-label={t("boards")}>
          {boards.map((state) => <Running key={state.room} state={state} links={links} />)}
        </section>
      )}
    </div>
  );
}

function Standings({ overview: { tournament, items }, own }: Omit<Props, "links">): VNode {
  const t = useStrings(TOURNAMENT_STRINGS);
  const parted = tournament.tieBreaks.length > 0;
  return (
    <div class="tournament-scroller" role="group" aria-label={t("standings")} tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col">#</th>
            <th scope="col">{t("player")}</th>
            {STANDING_COLUMNS.map((column) => (
              <th key={column} scope="col" class="number">{t(column)}</th>
            ))}
            {parted && <th scope="col" class="number">{t("tie_break")}</th>}
          </tr>
        </thead>
        <tbody>
          {items.map((row) => (
            <tr key={row.name} class={row.name === own ? "own" : undefined}>
              <td>{row.place}</td>
              <th scope="row">
                <bdi>{row.name}</bdi>{" "}
                {!row.enrolled && (
                  <span class="badge">{t(row.withdrawn ? "withdrawn" : "not_enrolled")}</span>
                )}
              </th>
              {STANDING_COLUMNS.map((column) => (
                <td key={column} class={`number ${column}`}>{row[column]}</td>
              ))}
              {parted && <td class="number muted">{row.tieBreaks.join(" · ")}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Running({ state, links }: { readonly state: State; readonly links: Links }): VNode {
  const t = useStrings(TOURNAMENT_STRINGS);
  const { game, view, options, players, room, match } = state;
  const names = namesBySeat(players);
  return (
    <article class="card stack">
      <a href={links.room(room)}>
        {players.length === 0 ? room : players.map(({ name }, index) => (
          <span key={name}>
            {index > 0 && " – "}
            <bdi>{name}</bdi>
          </span>
        ))}
      </a>
      {view === null ? <p class="empty">{t("seating")}</p> : (
        <Board
          key={match}
          {...{ game, view, options, names }}
          fallback={<p class="empty">{t("playing")}</p>}
        />
      )}
    </article>
  );
}
