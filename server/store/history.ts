/** Lists of finished matches and of ratings. The journal writes both, as it commits a match's end. */
import type { FinishedMatch, HistoryStore } from "../../actors/store.ts";
import { nameKey } from "../../protocol/names.ts";
import type { Rating } from "../../protocol/records.ts";
import { userIn, withUsers } from "./embedding.ts";
import { numberedBelow, pageOf, type Rank, rankCursor, rankedBelow } from "./paging.ts";
import { search } from "./slices.ts";
import type { Query, SqlValues } from "./sql.ts";

type RatingRow = Rating & Rank & { readonly app: string | null };

const SELECT_RATINGS = `SELECT player, name, game, rating, mu, sigma, matches, wins, app
  FROM parlor.ratings JOIN parlor.identities ON id = player`;

/** A private match is listed only for those who played it. An app's data, in `setup`, may have that key too. */
const LISTED = `(record NOT LIKE '%"private":true%'
  OR record LIKE '%"private":false,"game":%"setup":{"seed":%' OR EXISTS (
  SELECT 1 FROM parlor.histories own WHERE own.player = $listedFor AND own.match = number
))`;

/** A guest's id ends with its token, so its matches are also filed under its name. */
export function guestKey(name: string): string {
  return `guest ${nameKey(name)}`;
}

/** Those in whose history a match goes. */
export function historyKeys({ members }: FinishedMatch): string[] {
  return members.flatMap(({ id, name, bot, registered }) =>
    bot ? [] : registered ? [id] : [id, guestKey(name)]
  );
}

export function historyStore(read: Query): Omit<HistoryStore, "match" | "entries" | "prune"> {
  return {
    async matches(wanted) {
      const { room, game, limit, listedFor, guest = wanted.player, player = guest } = wanted;
      const values = { room_key: room, game, player, guest, listedFor };
      const conditions = (["room_key", "game"] as const).filter((column) => isGiven(values[column]))
        .map((column) => `${column} = $${column}`);
      // One index gives the candidates: the player's, or else that of the narrowest filter.
      const candidates = isGiven(player)
        ? `${historyOf("$player")} UNION ${historyOf("$guest")}`
        : `SELECT number FROM parlor.matches WHERE ${conditions[0] ?? "true"} AND number < $below`;
      if (isGiven(listedFor)) conditions.push(LISTED);
      const fits = conditions.join(" AND ") || "true";
      const select = `SELECT number, CASE WHEN ${fits} THEN record END AS record
        FROM parlor.matches WHERE number IN (${candidates} ORDER BY 1 DESC LIMIT $size)
        ORDER BY number DESC`;
      const rows = await search<{ number: number; record: string | null }>(
        limit + 1,
        (last, size) =>
          read(select, {
            ...values as SqlValues,
            size,
            below: last?.number ?? numberedBelow(wanted),
          }),
        ({ record }) => record !== null,
      );
      const page = pageOf(rows, wanted, ({ number }) => number, ({ record }) => record!);
      const items = [];
      for (const record of page.items) items.push(await withUsers(read, JSON.parse(record)));
      return { ...page, items };
    },

    async leaderboard(game, page, showsUsers) {
      const rows = await search<RatingRow>(page.limit + 1, (last, size) => {
        const { rating, player } = last ?? rankedBelow(page);
        return read(
          `${SELECT_RATINGS} WHERE game = $game AND (rating, player) < ($rating, $player)
           ORDER BY rating DESC, player DESC LIMIT $size`,
          { game, rating, player, size },
        );
      });
      return pageOf(rows, page, rankCursor, (row) => ratingOf(row, showsUsers));
    },

    async ratings(player) {
      const select = `${SELECT_RATINGS} WHERE player = $player ORDER BY game`;
      return (await read<RatingRow>(select, { player })).map((row) => ratingOf(row));
    },
  };
}

function isGiven(value: string | undefined): value is string {
  return value !== undefined;
}

function historyOf(key: string): string {
  return `SELECT match FROM (
    SELECT match FROM parlor.histories WHERE player = ${key} AND match < $below
    ORDER BY match DESC LIMIT $size
  ) AS latest`;
}

function ratingOf({ player: _, app, ...rating }: RatingRow, withUser = false): Rating {
  return { ...rating, ...withUser && userIn(app) };
}
