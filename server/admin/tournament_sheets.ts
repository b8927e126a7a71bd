/** A tournament as the rows of a sheet. */
import type { OperatorStore } from "../../actors/store.ts";
import type { Answers } from "../../actors/tournament/messages.ts";
import { withRosterColumns } from "../../protocol/spreadsheet.ts";
import type { TournamentPairing } from "../../protocol/tournaments.ts";
import { paced } from "../store/slices.ts";

const STANDING = ["place", "name", "points", "won", "drawn", "lost", "forfeited"] as const;

export async function* standingRows(
  store: OperatorStore,
  { tournament: { tieBreaks }, items: standings, owners }: Answers["marks"],
): AsyncGenerator<unknown[]> {
  const rows = standings.map((
    row,
  ) => [
    ...STANDING.map((column) => row[column]),
    ...row.tieBreaks,
    row.byes,
    String(row.enrolled),
  ]);
  const students = await Array.fromAsync(
    paced(standings),
    async ({ name }, at) =>
      owners[at] ? store.studentById(owners[at]) : (await store.studentsLike(name))[0],
  );
  yield* withRosterColumns([[...STANDING, ...tieBreaks, "byes", "enrolled"], ...rows], students);
}

/** A row for each pairing, with two columns for each seat. */
export function* pairingRows(pairings: readonly TournamentPairing[]): Generator<unknown[]> {
  const most = pairings.reduce((most, { players }) => Math.max(most, players.length), 2);
  const seats = [...Array(most).keys()];
  const headings = seats.flatMap((seat) => [`player${seat + 1}`, `points${seat + 1}`]);
  yield ["number", "round", "status", ...headings, "reason", "match", "corrected"];
  for (const { number, round, status, players, points, reason, match, corrected } of pairings) {
    const bySeat = seats.flatMap((seat) => [players[seat], points?.[seat]]);
    yield [number, round, status, ...bySeat, reason, match, String(corrected ?? false)];
  }
}
