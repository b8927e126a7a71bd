import ipaddr from "ipaddr.js";
import { z } from "zod";
import { userId } from "../../../actors/embedding/app_users.ts";
import { isAppUser, playerIdOf } from "../../../actors/embedding/ids.ts";
import type { ListedPlayer } from "../../../actors/lobby/messages.ts";
import { targetOf } from "../../../actors/player/sanctions.ts";
import type { Sanction } from "../../../actors/store.ts";
import * as api from "../../../protocol/admin.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { cleanName, nameKey, plainText } from "../../../protocol/names.ts";
import { isAddress, isRange } from "../../transports/web/proxies.ts";
import { type Endpoint, endpoint } from "../endpoint.ts";
import { accepted, ApiError, badRequest, shown } from "../errors.ts";
import { impose, inForce, lift } from "../moderation.ts";
import { filter, flag, listOf, mapItems, paged, pagedByKey, PAGING } from "../paging.ts";
import { Traces } from "../traces.ts";
import { accountOf, userOf } from "../users.ts";
import { API, EVENT_STREAM, type RouteContext } from "./context.ts";

const TEN_YEARS_SECONDS = 315_360_000;

const named = z.object({ name: z.string() });
const reason = z.string().max(200).overwrite(plainText).default("");
const terms = {
  reason,
  seconds: z.int().min(1).max(TEN_YEARS_SECONDS).optional()
    .describe("How long it lasts; for ever by default"),
};
const newBan = z.strictObject({
  name: z.string().optional(),
  user: userId.optional().describe("An app's user, in place of `name`"),
  address: z.string().refine(isRange, "expected an IP address, or a range such as 10.0.0.0/8")
    .optional().describe("An IP address or a range, in place of `name`"),
  ...terms,
}).refine(
  ({ name, user, address }) =>
    [name, user, address].filter((one) => one !== undefined).length === 1,
  "expected either name or address, or else user",
);

function nobodyCalled(name: string): ApiError {
  return new ApiError(404, "no_such_player", `Nobody here is called ${shown(name)}.`);
}

type Tie = Pick<Sanction, "user" | "player">;

/** What makes a ban or a mute follow an app's user. */
function tieTo({ id, user }: { id: string; user?: string }): Tie {
  return !user && isAppUser(id) ? { player: id } : { user };
}

export function playerRoutes(context: RouteContext): Endpoint[] {
  const { core, reach } = context;
  const { system, services: { store, sanctions } } = core;
  const traces = new Traces(system, reach);

  function playerOf({ remote: address, address: actor, ...listed }: ListedPlayer): api.Player {
    const { id, name, user, registered, room, fixture, transport, since, connected } = listed;
    const muted = !!sanctions.find("mute", { name, id, address });
    const connection = { transport, since, connected, address };
    return { name, user, registered, room, fixture, ...connection, actor, muted };
  }

  /** With the name as its owner writes it. The owner may be away. */
  async function playerNamed(name: string): Promise<{ id: string; name: string; user?: string }> {
    const known = await accountOf(store, name) ?? await reach.player(name) ??
      await store.findIdentity(nameKey(name));
    if (!known) throw nobodyCalled(name);
    return known;
  }

  async function mutesOf(typed: string): Promise<Sanction[]> {
    const { name = typed, id = playerIdOf(typed) } = await accountOf(store, typed) ?? {};
    return (await inForce(core, "mute")).filter((mute) =>
      targetOf(mute) ? targetOf(mute) === id : nameKey(mute.name ?? "") === nameKey(name)
    );
  }

  /** The name of an app's user stands for that user, who could otherwise change it. */
  async function banned(typed?: string, user?: string): Promise<Pick<Sanction, "name"> & Tie> {
    if (user) return { name: (await store.studentById(playerIdOf(user)))?.name ?? null, user };
    if (typed === undefined) return { name: null };
    const cleaned = cleanName(typed);
    if (!("name" in cleaned)) {
      throw badRequest(`Bad name in the body: expected 1 to ${LIMITS.nameLength} characters`);
    }
    const [account] = await store.studentsLike(typed);
    return { ...cleaned, ...account && tieTo(account) };
  }

  function sanctionList(kind: Sanction["kind"]): Endpoint {
    return endpoint("get", `${API}/${kind}s`, {
      summary: `Lists the ${kind}s in force, oldest first.`,
      query: z.object(PAGING),
      reply: listOf(api.sanction),
      async handle({ query }) {
        const all = (): Promise<Sanction[]> => inForce(core, kind);
        const page = await pagedByKey(kind, query, all, (s) => `${s.createdAt}/${s.id}`);
        const items = [];
        for (const one of page.items) {
          items.push({ ...one, user: one.user ?? await userOf(store, one.player) });
        }
        return { ...page, items };
      },
    });
  }

  return [
    endpoint("get", `${API}/players`, {
      summary: "Lists who is connected or has a seat held, in order of arrival.",
      query: z.object({ ...PAGING, search: filter("Part of the name") }),
      reply: listOf(api.player),
      handle: async ({ query }) =>
        mapItems(
          await paged("players", query, (page) => reach.players({ ...query, ...page })),
          playerOf,
        ),
    }),
    endpoint("post", `${API}/players/{name}/kick`, {
      summary: "Closes a player's connection, and gives up its seat and token. It may come back.",
      body: z.strictObject({ reason: reason.describe("The player is told") }),
      reply: named,
      async handle({ params, body, operator }) {
        const { id, name } = await playerNamed(params.name);
        if (!await reach.kick(id, body.reason)) throw nobodyCalled(params.name);
        await operator.audit("kick", name, body);
        return { name };
      },
    }),
    endpoint("post", `${API}/players/{name}/mute`, {
      summary: "Keeps a name from chatting, in place of any earlier mute.",
      body: z.strictObject(terms),
      reply: api.sanction,
      async handle({ params, body, operator }) {
        const { name, ...known } = await playerNamed(params.name);
        const earlier = await mutesOf(params.name);
        const whom = { name, ...tieTo(known), address: null };
        const mute = await impose(context, { kind: "mute", ...whom, ...body });
        if (earlier.length > 0) await lift(context, earlier);
        await operator.audit("mute", name, body);
        return mute;
      },
    }),
    endpoint("delete", `${API}/players/{name}/mute`, {
      summary: "Lets a name chat again.",
      reply: api.sanction,
      async handle({ params: { name }, operator }) {
        const mutes = await mutesOf(name);
        if (mutes.length === 0) {
          throw new ApiError(404, "no_such_mute", `${shown(name)} is not muted.`);
        }
        await lift(context, mutes);
        await operator.audit("unmute", mutes[0].name);
        return mutes[0];
      },
    }),
    endpoint("get", `${API}/players/{name}/trace`, {
      summary: "A player's lines as the event `line`, with passwords and tokens blanked. " +
        "It follows the name from one connection to the next, and is audited.",
      query: z.object({ wait: flag("True: the name need not be known yet") }),
      other: { type: EVENT_STREAM, schema: api.traceLine },
      async handle({ params, query, operator }) {
        const { name } = query.wait
          ? await accountOf(store, params.name) ?? accepted(cleanName(params.name))
          : await playerNamed(params.name);
        await operator.audit("trace", name);
        return operator.follow((stream) => traces.ofPlayer(stream, name));
      },
    }),
    endpoint("get", `${API}/addresses/{address}/trace`, {
      summary: "The same for each new connection from an IP address, from its first line on.",
      params: z.object({ address: z.string().refine(isAddress, "expected an IP address") }),
      other: { type: EVENT_STREAM, schema: api.traceLine },
      async handle({ params, operator }) {
        const address = ipaddr.process(params.address).toString();
        await operator.audit("trace", address);
        return operator.follow((stream) => traces.ofAddress(stream, address));
      },
    }),
    sanctionList("mute"),
    sanctionList("ban"),
    endpoint("post", `${API}/bans`, {
      summary:
        "Bans a name, an app's user or an address, and throws out the players whom that concerns.",
      body: newBan,
      status: 201,
      reply: api.sanction,
      async handle({ body: { name, user, address = null, ...terms }, operator }) {
        const whom = await banned(name, user);
        const ban = await impose(context, { kind: "ban", ...whom, address, ...terms });
        await operator.audit("ban", ban.name ?? user ?? address, terms);
        return ban;
      },
    }),
    endpoint("delete", `${API}/bans/{id}`, {
      summary: "Lifts a ban.",
      query: z.object({
        all: flag("True: also every other ban of the same name, user or address"),
      }),
      reply: api.sanction,
      async handle({ params, query, operator }) {
        const bans = await inForce(core, "ban");
        const ban = bans.find(({ id }) => id === params.id);
        if (!ban) throw new ApiError(404, "no_such_ban", `There is no ban ${shown(params.id)}.`);
        const alike = bans.filter((one) =>
          targetOf(one) === targetOf(ban) && (targetOf(ban) ||
            nameKey(one.name ?? "") === nameKey(ban.name ?? "") && one.address === ban.address)
        );
        await lift(context, query.all ? alike : [ban]);
        await operator.audit("unban", ban.name ?? ban.user ?? ban.address);
        return ban;
      },
    }),
  ];
}
