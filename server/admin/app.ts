import { Hono } from "hono";
import { z } from "zod";
import type { Core } from "../node/core.ts";
import { servePage } from "../pages/page.ts";
import { letOthersRun } from "../store/slices.ts";
import { type Endpoint, endpoint, PATH_PARAMETER, respond } from "./endpoint.ts";
import { ApiError, errorResponse } from "./errors.ts";
import type { EventStreams } from "./event_stream.ts";
import { knownHostsOnly, safeHeaders, sameOriginOnly } from "./guards.ts";
import type { OpenApiDocument } from "./openapi.ts";
import { Reach } from "./reach.ts";
import { accountRoutes } from "./routes/accounts.ts";
import { API } from "./routes/context.ts";
import { deliveryRoutes } from "./routes/deliveries.ts";
import { healthRoutes } from "./routes/health.ts";
import { matchRoutes } from "./routes/matches.ts";
import { playerRoutes } from "./routes/players.ts";
import { roomRoutes } from "./routes/rooms.ts";
import { serverRoutes } from "./routes/server.ts";
import { type AdminEnv, operatorOf, requireSignIn } from "./sign_in.ts";
import { tournamentRoutes } from "./routes/tournaments.ts";

export interface AppOptions {
  readonly token: string;
  /** The host names that it answers to, besides `localhost` and IP addresses. */
  readonly names: readonly string[];
  readonly streams: EventStreams;
  /** Where players find this server, if its web port is on. */
  readonly playPage?: () => string | null;
}

/** Every route of the admin port. Order matters: all that follows `requireSignIn` needs the token. */
export function adminApp(
  core: Core,
  { token, names, streams, playPage }: AppOptions,
): Hono<AdminEnv> {
  const app = new Hono<AdminEnv>();
  const context = { core, reach: new Reach(core), streams };
  const open = healthRoutes(context);
  const described: Endpoint = endpoint("get", `${API}/openapi.json`, {
    summary: "This API in OpenAPI 3.1. `/reference` shows it as a page.",
    reply: z.unknown(),
    handle: () => document(),
  });
  const guarded = {
    Server: [...serverRoutes(context), described],
    Rooms: roomRoutes(context),
    Players: playerRoutes(context),
    Accounts: accountRoutes(context, playPage),
    Matches: [...matchRoutes(context), ...deliveryRoutes(context)],
    Tournaments: tournamentRoutes(context),
  };

  // Few ask for these two, so their code is not loaded at the start.
  let built: Promise<OpenApiDocument> | undefined;
  const document = (): Promise<OpenApiDocument> =>
    built ??= import("./openapi.ts")
      .then(async ({ openApiDocument }) => {
        await letOthersRun();
        return openApiDocument({ ...guarded, Health: open }, open);
      });
  function mount(route: Endpoint): void {
    const path = route.path.replace(PATH_PARAMETER, ":$1");
    app.on(route.method, path, (call) => respond(route, call, operatorOf(call, context)));
  }

  app.onError(errorResponse);
  app.notFound((context) => {
    const { method, path } = context.req;
    const allowed = ["GET", "POST", "DELETE"].filter((other) =>
      app.router.match(other, path)[0].some(([[, route]]) => route.method === other)
    ).join(", ");
    if (!allowed) throw new ApiError(404, "not_found", "There is no such route. See /reference.");
    context.header("Allow", allowed);
    throw new ApiError(405, "method_not_allowed", `This route takes ${allowed}, not ${method}.`);
  });
  app.use(safeHeaders, knownHostsOnly(names), sameOriginOnly);
  open.forEach(mount);
  requireSignIn(app, context, token);
  Object.values(guarded).flat().forEach(mount);
  app.get("/reference", async () => {
    return (await import("./reference_page.ts")).referencePage(await document());
  });
  return app.route("/", dashboard(core));
}

function dashboard({ services: { catalog, title = "Parlor" } }: Core): Hono {
  return servePage({
    title: `${title} dashboard`,
    site: { title },
    games: catalog.games,
    script: new URL("../../clients/dashboard/main.tsx", import.meta.url),
    style: new URL("../../clients/dashboard/main.css", import.meta.url),
  });
}
