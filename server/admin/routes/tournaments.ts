import { z } from "zod";
import { askTournament, createTournament, overview } from "../../../actors/tournament/ask.ts";
import type { Answers, Question } from "../../../actors/tournament/messages.ts";
import { nameKey } from "../../../protocol/names.ts";
import { botLevel } from "../../../protocol/records.ts";
import { user } from "../../../protocol/admin.ts";
import * as api from "../../../protocol/tournaments.ts";
import { paced } from "../../store/slices.ts";
import { LOCALE, sheet } from "../downloads.ts";
import { type Endpoint, endpoint } from "../endpoint.ts";
import { accepted, acceptedBody } from "../errors.ts";
import { flag, listOf, pagedByOffset, PAGING } from "../paging.ts";
import { pairingRows, standingRows } from "../tournament_sheets.ts";
import { nameOf } from "../users.ts";
import { API, type RouteContext } from "./context.ts";

const PATH = `${API}/tournaments`;
const DAY_MS = 86_400_000;

const newTournament = z.strictObject({
  name: z.string(),
  game: z.string(),
  format: api.format,
  players: z.array(z.string()).optional().describe(
    "Names, or an app's users who have signed in, best seed first. Without, anyone may enrol",
  ),
  bots: z.array(botLevel).optional().describe("A bot of each of these levels takes part"),
  preset: z.string().optional(),
  options: z.record(z.string(), z.unknown()).optional(),
  gamesPerPair: z.int().min(1).max(100).default(1),
  rounds: z.int().min(1).max(100).optional().describe("Of a Swiss or of heats"),
  noShowMs: z.int().min(100).max(DAY_MS).default(60_000)
    .describe("How long a player who is away is waited for, before a match or during one"),
});
const warnings = z.array(z.string()).describe("What was accepted, but may be a mistake");
const sheetQuery = z.object({
  ...PAGING,
  // A class fits on one page.
  limit: PAGING.limit.unwrap().default(1000),
  format: z.enum(["json", "csv"]).default("json").describe("CSV is not paged"),
  locale: LOCALE,
});

export function tournamentRoutes({ core: { system, services } }: RouteContext): Endpoint[] {
  const { store } = services;

  async function ask<Asked extends Question>(
    name: string,
    question: Asked,
  ): Promise<Answers[Asked["type"]]> {
    return accepted(await askTournament(system, services, name, question));
  }

  function pairings(name: string, after: number, limit: number): Promise<Answers["pairings"]> {
    return ask(name, { type: "pairings", after, limit });
  }

  return [
    endpoint("get", PATH, {
      summary: "Lists the tournaments, newest first.",
      query: z.object(PAGING),
      reply: listOf(api.listing),
      handle: ({ query }) =>
        pagedByOffset("tournaments", query, async (from, count) => {
          return (await store.tournaments(from + count)).slice(from).map(({ listing }) => listing);
        }),
    }),
    endpoint("post", PATH, {
      summary: "Makes a tournament, in which players can then enrol.",
      body: newTournament,
      status: 201,
      reply: api.listing.extend({ warnings }),
      async handle({ body, operator }) {
        const players = body.players &&
          await Array.fromAsync(paced(body.players), (one) => nameOf(store, one));
        const made = await createTournament(services, { ...body, players }, system.clock.date());
        const listing = acceptedBody(made, services.catalog.find(body.game));
        const { name, game, format } = listing;
        await operator.audit("create_tournament", name, { game, format });
        const listed = listing.players.slice(0, body.players?.length ?? 0);
        const known = await Promise.all(listed.map((one) => store.findIdentity(nameKey(one))));
        const strangers = listed.filter((_, index) => !known[index]?.passwordHash).join(", ");
        return {
          ...listing,
          warnings: strangers ? [`These names have no account: ${strangers}.`] : [],
        };
      },
    }),
    endpoint("get", `${PATH}/{name}`, {
      summary: "A tournament.",
      reply: api.listing,
      handle: async ({ params }) => (await pairings(params.name, 0, 0)).tournament,
    }),
    endpoint("post", `${PATH}/{name}/start`, {
      summary: "Closes the list of players, and pairs them.",
      reply: api.listing,
      async handle({ params, operator }) {
        const listing = await ask(params.name, { type: "start" });
        await operator.audit("start_tournament", listing.name);
        return listing;
      },
    }),
    endpoint("delete", `${PATH}/{name}`, {
      summary: "Deletes a tournament, and closes its rooms. Its finished matches stay.",
      reply: z.object({ name: z.string() }),
      async handle({ params, operator }) {
        const { name } = await ask(params.name, { type: "delete" });
        await operator.audit("delete_tournament", name);
        return { name };
      },
    }),
    endpoint("delete", `${PATH}/{name}/players/{player}`, {
      summary: "Withdraws a player.",
      reply: api.listing,
      async handle({ params: { name, player }, operator }) {
        const listing = await ask(name, { type: "remove", name: await nameOf(store, player) });
        await operator.audit("withdraw_player", listing.name, { player });
        return listing;
      },
    }),
    endpoint("get", `${PATH}/{name}/overview`, {
      summary: "Standings, pairings and running boards, as a projector shows them.",
      query: z.object({
        sealed: flag("True: also the boards of a seed that others have yet to play"),
      }),
      reply: api.overview,
      handle: async ({ params, query }) =>
        accepted(await overview(system, services, params.name, query.sealed ? "sealed" : "open")),
    }),
    endpoint("get", `${PATH}/{name}/standings`, {
      summary: "Lists a tournament's players, best first.",
      query: sheetQuery,
      reply: listOf(api.standing.extend({ user })),
      other: { type: "text/csv" },
      async handle({ params, query }) {
        const marks = await ask(params.name, { type: "marks" });
        if (query.format === "csv") {
          const rows = standingRows(store, marks);
          return sheet(`${marks.tournament.name}-standings`, rows, query.locale);
        }
        return pagedByOffset(
          "standings",
          query,
          (from, count) =>
            Array.fromAsync(paced(marks.items.slice(from, from + count)), async (item, at) => {
              const owner = services.authenticate && marks.owners[from + at];
              return owner ? { ...item, user: (await store.studentById(owner))?.user } : item;
            }),
        );
      },
    }),
    endpoint("get", `${PATH}/{name}/matches`, {
      summary: "Lists a tournament's pairings in order, with byes, forfeits and those still due.",
      query: sheetQuery,
      reply: listOf(api.pairing),
      other: { type: "text/csv" },
      async handle({ params, query }) {
        if (query.format === "csv") {
          const { tournament, items } = await pairings(params.name, 0, Number.MAX_SAFE_INTEGER);
          return sheet(`${tournament.name}-matches`, pairingRows(items), query.locale);
        }
        return pagedByOffset("pairings", query, async (from, count) => {
          return (await pairings(params.name, from, count)).items;
        });
      },
    }),
    endpoint("post", `${PATH}/{name}/matches/{number}/result`, {
      summary: "Corrects a result. The replay and the ratings stay as they were.",
      params: z.object({ name: z.string(), number: z.coerce.number().int().min(1) }),
      body: z.strictObject({
        points: z.array(z.literal([0, 0.5, 1])).describe("For each of the pairing's players"),
        reason: z.string().max(500).optional().describe("For the audit list"),
      }),
      reply: api.pairing.extend({ warnings }),
      async handle({ params: { name, number }, body: { points, reason }, operator }) {
        const { items: [before] } = await pairings(name, number - 1, 1);
        const listing = await ask(name, { type: "correct", number, points });
        const details = {
          number,
          players: before.players,
          from: before.points,
          to: points,
          reason,
        };
        await operator.audit("correct_result", listing.name, details);
        const sum = points.reduce((sum: number, more) => sum + more, 0);
        const odd = points.length === 2 && sum !== 1;
        return {
          ...before,
          points,
          undecided: undefined,
          corrected: true as const,
          warnings: odd ? [`The points add up to ${sum}, where a game gives 1.`] : [],
        };
      },
    }),
  ];
}
