import { z } from "zod";
import { findGame } from "../../../actors/lobby/placement.ts";
import type { PageQuery, RecordedMatch } from "../../../actors/store.ts";
import * as api from "../../../protocol/admin.ts";
import { nameKey } from "../../../protocol/names.ts";
import { rating } from "../../../protocol/records.ts";
import { formatReplayFile, replayFileOf } from "../../replay/file.ts";
import { type AnyEndpoint, download, endpoint } from "../endpoint.ts";
import { accepted, ApiError, stored } from "../errors.ts";
import { filter, listOf, paged, PAGING } from "../paging.ts";
import { shown } from "../reach.ts";
import { matchOf } from "../results.ts";
import { API, type RouteContext } from "./context.ts";

const params = z.object({ id: z.string() });

export function matchRoutes({ core }: RouteContext): AnyEndpoint[] {
  const { catalog, replays, store } = core.services;

  async function recorded(id: string): Promise<RecordedMatch> {
    const match = await stored(store.match(id.toLowerCase()));
    if (match) return match;
    throw new ApiError(404, "no_such_match", `There is no finished match ${shown(id)}.`);
  }

  return [
    endpoint({
      method: "get",
      path: `${API}/matches`,
      summary: "Lists the finished matches, newest first.",
      query: z.object({
        ...PAGING,
        game: filter("A game's id"),
        player: filter("A player's name"),
        room: filter("A room's name"),
      }),
      reply: listOf(api.match),
      async handle({ query }) {
        const player = query.player && await stored(store.findIdentity(nameKey(query.player)));
        if (player === null) return { items: [], next: null };
        const wanted = {
          game: query.game,
          player: player ? player.id : undefined,
          room: query.room ? nameKey(query.room) : undefined,
        };
        const fetchPage = (page: PageQuery) => stored(store.matches({ ...page, ...wanted }));
        return paged("matches", query, fetchPage, matchOf);
      },
    }),
    endpoint({
      method: "get",
      path: `${API}/matches/{id}`,
      summary: "A finished match.",
      params,
      reply: api.match,
      handle: async ({ params }) => matchOf(await recorded(params.id)),
    }),
    endpoint({
      method: "get",
      path: `${API}/matches/{id}/frames/{step}`,
      summary: "A finished match after so many inputs, with nothing hidden. Past the end, the end.",
      params: params.extend({ step: z.coerce.number().int().min(0) }),
      reply: api.frame,
      handle: async ({ params: { id, step } }) =>
        accepted(await stored(replays.frame(id, step, "operators", "en"))),
    }),
    endpoint({
      method: "get",
      path: `${API}/matches/{id}/export`,
      summary: "A finished match as a file for `parlor replay`.",
      params,
      other: { type: "application/json" },
      async handle({ params }) {
        const match = await recorded(params.id);
        const text = formatReplayFile(replayFileOf(match));
        return download(text, "application/json", `${match.game}-${match.id}.json`);
      },
    }),
    endpoint({
      method: "get",
      path: `${API}/leaderboards/{game}`,
      summary: "Lists a game's rated accounts, best first.",
      params: z.object({ game: z.string() }),
      query: z.object(PAGING),
      reply: listOf(rating),
      handle({ params, query }) {
        const { id } = accepted(findGame(catalog, params.game));
        return paged(`top/${id}`, query, (page) => stored(store.leaderboard(id, page)), (r) => r);
      },
    }),
  ];
}
