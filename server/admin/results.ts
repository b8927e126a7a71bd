/** Finished matches as standings, and standings as CSV. */
import { z } from "zod";
import { matchListing } from "../../actors/replay/replays.ts";
import type { Services } from "../../actors/services.ts";
import type { FinishedMatch, MatchQuery } from "../../actors/store.ts";
import type { Match, Standing } from "../../protocol/admin.ts";
import type { MatchListing, Page, PageQuery } from "../../protocol/records.ts";
import { sheet } from "./downloads.ts";
import { mapItems, paged, PAGING } from "./paging.ts";

const MATCHES_PER_CHUNK = 100;
const COLUMNS = "room,match,game,ended,reason,place,name,seat,score,won,bot".split(",");

export const resultsQuery = z.object({
  ...PAGING,
  format: z.enum(["json", "csv"]).default("json")
    .describe("CSV is not paged, and has a row for each player of each match"),
});

export function matchOf(finished: FinishedMatch): Match {
  const listing = matchListing(finished, "operators");
  return { ...listing, standings: standingsOf(listing) };
}

function standingsOf({ players, result: { winners, ranking, scores } }: MatchListing): Standing[] {
  return players.map((player) => {
    const ranked = ranking?.find(({ seat }) => seat === player.seat);
    const won = winners.includes(player.seat);
    const place = ranked?.place ?? (won ? 1 : winners.length + 1);
    return { place, ...player, score: ranked?.score ?? scores?.[player.seat] ?? null, won };
  }).sort((a, b) => a.place - b.place);
}

/** The matches that fit, newest first: a page of them, or all as the CSV file `name`. */
export function results(
  { store, authenticate }: Services,
  query: z.infer<typeof resultsQuery>,
  wanted: Omit<MatchQuery, "limit">,
  name: string,
): Response | Promise<Page<Match>> {
  const matches = async (page: PageQuery): Promise<Page<Match>> =>
    mapItems(await store.matches({ ...wanted, ...page }), matchOf);
  async function* rows(): AsyncGenerator<unknown[]> {
    yield authenticate ? [...COLUMNS, "user"] : COLUMNS;
    let cursor: string | null = null;
    do {
      const page: Page<Match> = await matches({ limit: MATCHES_PER_CHUNK, cursor });
      yield* page.items.flatMap((match) => rowsOf(match, !!authenticate));
      cursor = page.next;
    } while (cursor);
  }
  return query.format === "csv" ? sheet(name, rows()) : paged(name, query, matches);
}

/** A row for each player. An app's server adds their `user`. */
function rowsOf(
  { room, match, game, endedAt, result, standings }: Match,
  withUsers: boolean,
): unknown[][] {
  const shared = [room, match, game, new Date(endedAt).toISOString(), result.reason];
  return standings.map((
    { place, name, seat, score, won, bot, user },
  ) => [...shared, place, name, seat, score, String(won), bot, ...withUsers ? [user] : []]);
}
