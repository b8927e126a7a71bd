import { z } from "zod";
import * as api from "../../../protocol/admin.ts";
import { userId } from "../../../actors/embedding/app_users.ts";
import { roomListing } from "../../../actors/lobby/listings.ts";
import { createRoom, planRoom } from "../../../actors/lobby/placement.ts";
import type { RoomSummary } from "../../../actors/room/messages.ts";
import { nameKey } from "../../../protocol/names.ts";
import { roomStatus } from "../../../protocol/records.ts";
import { COMMANDS } from "../../../protocol/schemas.ts";
import { type Endpoint, endpoint, type Operator } from "../endpoint.ts";
import { acceptedBody } from "../errors.ts";
import { roomFeed } from "../feeds.ts";
import { filter, flag, listOf, mapItems, paged, PAGING } from "../paging.ts";
import { results, resultsQuery } from "../results.ts";
import { invited, invitedUser } from "../users.ts";
import { API, EVENT_STREAM, type RouteContext } from "./context.ts";

const revealing = z.object({
  reveal: flag("True: show hidden things too. It is audited"),
});
const newRoom = COMMANDS.create.omit({ type: true, id: true, wish: true, screen: true }).extend({
  for: COMMANDS.create.shape.for.describe("The only players who may sit: names, or an app's users"),
  forUsers: z.array(userId).max(64).optional().describe(
    "More of them, who are surely an app's users",
  ),
}).strict();

function roomOf(summary: RoomSummary): api.ListedRoom {
  const { openedAt, suspended, slowed } = summary;
  return { ...roomListing(summary), private: summary.private, openedAt, suspended, slowed };
}

export function roomRoutes({ core, reach }: RouteContext): Endpoint[] {
  const { system, services: { catalog, store } } = core;

  async function look(name: string, reveal: boolean, operator: Operator): Promise<api.RoomDetail> {
    const detail = await reach.inspect(name, reveal);
    if (reveal) await operator.audit("reveal", detail.room);
    return detail;
  }

  return [
    endpoint("get", `${API}/rooms`, {
      summary: "Lists the open rooms, private ones too, oldest first.",
      query: z.object({
        ...PAGING,
        game: filter("A game's id"),
        status: roomStatus.optional(),
        search: filter("Part of the room's name or of a player's"),
      }),
      reply: listOf(api.room),
      handle: async ({ query }) =>
        mapItems(await paged("rooms", query, (page) => reach.rooms({ ...query, ...page })), roomOf),
    }),
    endpoint("post", `${API}/rooms`, {
      summary: "Opens an empty room for others to join.",
      body: newRoom,
      status: 201,
      reply: api.room,
      async handle({ body, operator }) {
        const game = catalog.find(body.game);
        const guests = await Promise.all([
          ...(body.for ?? []).map((one) => invited(core.services, one)),
          ...(body.forUsers ?? []).map((one) => invitedUser(core.services, one)),
        ]);
        const names = guests.map(({ name }) => name);
        const checked = acceptedBody(planRoom(core.services, { ...body, for: names }), game);
        const forIds = checked.plan.for && guests.map(({ id }) => id);
        const plan = { ...checked, plan: { ...checked.plan, forIds } };
        const { room } = acceptedBody(await createRoom(system, plan, null, body.private), game);
        const { room: _, options: { seed, ...options } = {}, ...rest } = body;
        // Whoever reads the audit list, perhaps on a projector, is not to learn the seed.
        await operator.audit("open_room", room, {
          ...rest,
          for: checked.plan.for,
          options,
          seeded: seed !== undefined,
        });
        return roomOf(await reach.room(room));
      },
    }),
    endpoint("get", `${API}/rooms/{room}`, {
      summary: "A room as a spectator sees it, with its chat and its places' timeline.",
      query: revealing,
      reply: api.roomDetail,
      handle: ({ params, query, operator }) => look(params.room, query.reveal, operator),
    }),
    endpoint("get", `${API}/rooms/{room}/events`, {
      summary: "The same as the event `room` whenever it has changed, and at last `closed`.",
      query: revealing,
      other: { type: EVENT_STREAM, schema: api.roomDetail },
      async handle({ params, query: { reveal }, operator }) {
        const { room, match } = await look(params.room, reveal, operator);
        return operator.follow(roomFeed(system.clock, async () => {
          const detail = await reach.inspect(room, reveal);
          // What was revealed, and audited, is one match.
          const isLater = reveal && match !== undefined && detail.match !== match;
          return isLater ? reach.inspect(room, false) : detail;
        }));
      },
    }),
    endpoint("get", `${API}/rooms/{room}/places`, {
      summary: "Every hold, wait and refusal so far at the exclusive places of the room's match.",
      query: z.object({
        from: z.coerce.number().int().min(0).default(0).describe("How many events to skip"),
      }),
      reply: api.roomPlaces,
      handle: ({ params, query }) => reach.places(params.room, query.from),
    }),
    endpoint("post", `${API}/rooms/{room}/start`, {
      summary: "Starts the match with those who have sat down.",
      reply: api.room,
      async handle({ params, operator }) {
        const room = await reach.order(params.room, "start");
        await operator.audit("start_room", room);
        return roomOf(await reach.room(room));
      },
    }),
    endpoint("delete", `${API}/rooms/{room}`, {
      summary: "Closes a room. A running match ends as it stands, unrated.",
      reply: z.object({ room: z.string() }),
      async handle({ params, operator }) {
        const room = await reach.order(params.room, "close");
        await operator.audit("close_room", room);
        return { room };
      },
    }),
    endpoint("get", `${API}/rooms/{room}/results`, {
      summary: "The finished matches of every room that has had this name, newest first.",
      query: resultsQuery,
      reply: listOf(api.match),
      other: { type: "text/csv" },
      async handle({ params, query }) {
        const room = nameKey(params.room);
        const { items: [latest] } = await store.matches({ room, limit: 1 });
        const name = (latest ?? await reach.room(params.room)).room;
        return results(core.services, query, { room }, `${name}-results`);
      },
    }),
  ];
}
