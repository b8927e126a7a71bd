import { z } from "zod";
import * as api from "../../../protocol/admin.ts";
import { playerIdOf } from "../../../actors/embedding/ids.ts";
import { findGame } from "../../../actors/lobby/placement.ts";
import type { RecordedMatch, TakeInputs } from "../../../actors/store.ts";
import { nameKey } from "../../../protocol/names.ts";
import { rating } from "../../../protocol/records.ts";
import { formatInputs, replayFileOf, replayFileParts } from "../../replay/file.ts";
import { guestKey } from "../../store/history.ts";
import { download, listInParts } from "../downloads.ts";
import { type Endpoint, endpoint } from "../endpoint.ts";
import { accepted, ApiError, shown } from "../errors.ts";
import { filter, listOf, paged, PAGING } from "../paging.ts";
import { matchOf, results, resultsQuery } from "../results.ts";
import { nameOf } from "../users.ts";
import { API, type RouteContext } from "./context.ts";

export function matchRoutes({ core }: RouteContext): Endpoint[] {
  const { catalog, replays, store } = core.services;

  async function recorded(id: string, take: TakeInputs = () => {}): Promise<RecordedMatch> {
    const match = await store.match(id.toLowerCase(), take);
    if (match) return match;
    throw new ApiError(404, "no_such_match", `There is no finished match ${shown(id)}.`);
  }

  return [
    endpoint("get", `${API}/matches`, {
      summary: "Lists the finished matches, newest first.",
      query: resultsQuery.extend({
        game: filter("A game's id"),
        player: filter("A player's name, or an app's user"),
        user: filter("An app's user, in place of `player`"),
        room: filter("A room's name"),
      }),
      reply: listOf(api.match),
      other: { type: "text/csv" },
      async handle({ query }) {
        const name = query.player && await nameOf(store, query.player);
        const player = query.user
          ? { id: playerIdOf(query.user) }
          : name && await store.findIdentity(nameKey(name));
        const wanted = {
          game: query.game,
          player: player ? player.id : undefined,
          guest: name && guestKey(name),
          room: query.room ? nameKey(query.room) : undefined,
        };
        return results(core.services, query, wanted, "matches");
      },
    }),
    endpoint("get", `${API}/matches/{id}`, {
      summary: "A finished match.",
      reply: api.match,
      handle: async ({ params }) => matchOf(await recorded(params.id)),
    }),
    endpoint("get", `${API}/matches/{id}/frames/{step}`, {
      summary: "A finished match after so many inputs, with nothing hidden. Past the end, the end.",
      params: z.object({
        id: z.string(),
        step: z.string().regex(/^\d+$/, "expected a whole number").transform(Number).meta({
          type: "integer",
          minimum: 0,
        }),
      }),
      reply: api.frame,
      handle: async ({ params: { id, step } }) =>
        accepted(await replays.frame(id, step, "operators", "en")) as api.Frame,
    }),
    endpoint("get", `${API}/matches/{id}/places`, {
      summary: "Every hold, wait and refusal at a finished match's exclusive places, in order.",
      reply: listOf(api.placeEvent),
      handle: async ({ params }) => listInParts(accepted(await replays.timeline(params.id))),
    }),
    endpoint("get", `${API}/matches/{id}/export`, {
      summary: "A finished match as a file for `parlor replay`.",
      other: { type: "application/json" },
      async handle({ params }) {
        const runs: string[] = [];
        const match = await recorded(params.id, (inputs) => runs.push(formatInputs(inputs)));
        const parts = replayFileParts(replayFileOf(match), runs);
        return download(parts, "application/json", `${match.game}-${match.id}.json`);
      },
    }),
    endpoint("get", `${API}/leaderboards/{game}`, {
      summary: "Lists a game's rated accounts, best first.",
      query: z.object(PAGING),
      reply: listOf(rating.extend({ user: api.user })),
      handle({ params, query }) {
        const { id } = accepted(findGame(catalog, params.game));
        return paged(`top/${id}`, query, (page) => store.leaderboard(id, page, true));
      },
    }),
  ];
}
