import { z } from "zod";
import { gameInfo } from "../../../actors/lobby/listings.ts";
import * as api from "../../../protocol/admin.ts";
import { cleanChat } from "../../../protocol/names.ts";
import * as records from "../../../protocol/records.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { type Endpoint, endpoint } from "../endpoint.ts";
import { ApiError, badRequest, shown } from "../errors.ts";
import { statsFeed } from "../feeds.ts";
import { combine } from "../figures.ts";
import { filter, flag, listOf, paged, pagedByKey, PAGING } from "../paging.ts";
import { scrape } from "../prometheus.ts";
import { API, EVENT_STREAM, type RouteContext } from "./context.ts";

/** In a cluster, a drain hands every room over before it answers. */
const DRAIN_MS = 30_000;

const announcement = z.strictObject({
  text: z.string().describe(`Up to ${LIMITS.chatLength} characters`),
});

export function serverRoutes({ core, reach }: RouteContext): Endpoint[] {
  const { system, services: { catalog, store } } = core;
  const feedOfStats = statsFeed(system.clock, reach);
  return [
    endpoint("get", `${API}/stats`, {
      summary: "The figures of the whole server.",
      reply: api.stats,
      handle: () => reach.stats(),
    }),
    endpoint("get", `${API}/events`, {
      summary: "The same figures once a second, as the event `stats`.",
      query: z.object({
        history: flag("True: first the event `history`, with those of the last five minutes"),
      }),
      other: { type: EVENT_STREAM, schema: api.stats },
      handle: ({ query, operator }) => operator.follow(feedOfStats(query.history)),
    }),
    endpoint("get", "/metrics", {
      summary: "This node's metrics, for Prometheus.",
      other: { type: "text/plain" },
      handle: () => scrape(core, reach),
    }),
    endpoint("get", `${API}/nodes`, {
      summary: "Lists the server's processes.",
      query: z.object(PAGING),
      reply: listOf(api.node),
      handle: ({ query }) =>
        pagedByKey("nodes", query, async () => {
          const answers = await reach.askNodes({ type: "figures" });
          return answers.map(({ node: { id, ...node }, answer }) => ({
            node: id,
            ...node,
            figures: answer && combine([answer]),
          }));
        }, ({ node }) => node),
    }),
    endpoint("get", `${API}/actors`, {
      summary: "Lists the actors of every node that answers, by address.",
      query: z.object({
        ...PAGING,
        kind: filter("Only this kind, or several with commas between"),
        root: flag("True: only those with no parent"),
        parent: filter("Only the children of this address"),
        node: filter("Only those on this node"),
        search: filter("Part of the address"),
      }),
      reply: listOf(api.actor),
      handle: ({ query: { limit, cursor, node, kind, root, parent, search } }) =>
        pagedByKey("actors", { limit, cursor }, async (after) => {
          const kinds = kind?.split(",");
          const query = {
            limit: limit + 1,
            after,
            kinds,
            parent: root ? null : parent,
            search: search?.toLowerCase(),
          };
          const answers = await reach.askNodes({ type: "actors", query }, node);
          return answers.flatMap(({ answer }) => answer ?? []);
        }, ({ address }) => address),
    }),
    endpoint("get", `${API}/actor-kinds`, {
      summary: "Sums the actors up by node and kind.",
      query: z.object(PAGING),
      reply: listOf(api.actorKind),
      handle: ({ query }) =>
        pagedByKey("kinds", query, async () => {
          const answers = await reach.askNodes({ type: "kinds" });
          return answers.flatMap(({ answer }) => answer ?? []);
        }, ({ node, kind }) => `${node}/${kind}`),
    }),
    endpoint("get", `${API}/games`, {
      summary: "Lists the games, with their presets and the schemas of their options.",
      query: z.object(PAGING),
      reply: listOf(records.gameInfo),
      handle({ query }) {
        const games = catalog.games.map((game) => gameInfo(game, "en"));
        return pagedByKey("games", query, () => games, ({ game }) => game);
      },
    }),
    endpoint("get", `${API}/audit`, {
      summary: "Lists what operators did, newest first.",
      query: z.object(PAGING),
      reply: listOf(api.auditEntry),
      handle: ({ query }) => paged("audit", query, (page) => store.audit(page)),
    }),
    endpoint("post", `${API}/announcements`, {
      summary: "Tells every player, in the lobby and in rooms.",
      body: announcement,
      reply: announcement,
      async handle({ body, operator }) {
        const cleaned = cleanChat(body.text);
        if (!("text" in cleaned)) {
          throw badRequest(`Bad text in the body: expected 1 to ${LIMITS.chatLength} characters`);
        }
        await reach.announce(cleaned.text);
        await operator.audit("announce", null, cleaned);
        return cleaned;
      },
    }),
    endpoint("post", `${API}/drain`, {
      summary: "Readies a node to stop: it starts no new match, and `/readyz` turns to 503. " +
        "Running matches end, or in a cluster move. Only a restart undoes it.",
      body: z.strictObject({ node: z.string().optional().describe("This one by default") }),
      reply: z.object({ node: z.string(), draining: z.literal(true) }),
      async handle({ body: { node = system.node }, operator }) {
        if (node !== system.node && !(await core.nodes()).some(({ id }) => id === node)) {
          throw new ApiError(404, "no_such_node", `There is no node ${shown(node)}.`);
        }
        await operator.audit("drain", node);
        const drained = await reach.askNode(node, { type: "drain" }, DRAIN_MS);
        if (drained) return { node, draining: true as const };
        throw new ApiError(503, "drain_failed", `Node ${node} could not drain. Its log says why.`);
      },
    }),
  ];
}
