/** Lists of finished matches and of ratings. The journal writes both, as it commits a match's end. */
import type { FinishedMatch, HistoryStore } from "../../actors/store.ts";
import { nameKey } from "../../protocol/names.ts";
import type { Rating } from "../../protocol/records.ts";
import { numberedBelow, pageOf, type Rank, rankCursor, rankedBelow } from "./paging.ts";
import type { Query } from "./sql.ts";

const SELECT_RATINGS = `SELECT player, name, game, rating, mu, sigma, matches, wins
  FROM parlor.ratings JOIN parlor.identities ON id = player`;

/** A guest's id ends with its token, so its matches are also filed under its name. */
export function guestKey(name: string): string {
  return `guest ${nameKey(name)}`;
}

/** Those in whose history a match goes. */
export function historyKeys({ members }: Pick<FinishedMatch, "members">): string[] {
  return members.flatMap(({ id, name, bot, registered }) =>
    bot ? [] : registered ? [id] : [id, guestKey(name)]
  );
}

export function historyStore(read: Query): Omit<HistoryStore, "match" | "entries" | "prune"> {
  return {
    async matches(wanted) {
      const { guest, room, game, limit } = wanted;
      const player = guest === undefined ? wanted.player : undefined;
      const filters = Object.entries({ player, room_key: room, game })
        .filter(([, value]) => value !== undefined);
      const [source, order] = player === undefined
        ? ["parlor.matches WHERE", "number"]
        : ["parlor.histories CROSS JOIN parlor.matches WHERE number = match AND", "match"];
      // The first filter is the narrowest. As expressions, the others' indexes cannot be chosen.
      const conditions = filters.map(([column], index) =>
        `${column}${index > 0 ? " || ''" : ""} = $${column} AND`
      );
      const values = {
        ...Object.fromEntries(filters),
        below: numberedBelow(wanted),
        limit: limit + 1,
      };
      if (guest !== undefined) {
        conditions.push(
          "number IN (SELECT match FROM parlor.histories WHERE player IN ($guest, $id)) AND",
        );
        Object.assign(values, { guest, id: wanted.player ?? guest });
      }
      if (wanted.listedFor !== undefined) {
        conditions.push(`(record NOT LIKE '%"private":true%' OR EXISTS (
          SELECT 1 FROM parlor.histories own WHERE own.player = $listedFor AND own.match = number
        )) AND`);
        Object.assign(values, { listedFor: wanted.listedFor });
      }
      const rows = await read<{ number: number; record: string }>(
        `SELECT number, record FROM ${source} ${conditions.join(" ")} ${order} < $below
         ORDER BY ${order} DESC LIMIT $limit`,
        values,
      );
      return pageOf(rows, wanted, ({ number }) => number, ({ record }) => JSON.parse(record));
    },

    async leaderboard(game, page) {
      const { rating, player } = rankedBelow(page);
      const rows = await read<Rating & Rank>(
        `${SELECT_RATINGS} WHERE game = $game AND (rating, player) < ($rating, $player)
         ORDER BY rating DESC, player DESC LIMIT $limit`,
        { game, rating, player, limit: page.limit + 1 },
      );
      return pageOf(rows, page, rankCursor, withoutPlayer);
    },

    async ratings(player) {
      const select = `${SELECT_RATINGS} WHERE player = $player ORDER BY game`;
      return (await read<Rating & Rank>(select, { player })).map(withoutPlayer);
    },
  };
}

function withoutPlayer({ player: _, ...rating }: Rating & Rank): Rating {
  return rating;
}
