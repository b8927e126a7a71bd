/** The login page, and the check that every route after it stands behind. */
import { getLogger } from "@logtape/logtape";
import type { Context, Hono } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { z } from "zod";
import { Access, SECONDS_PER_GUESS, SESSION_SECONDS } from "./access.ts";
import { type Operator, readBody } from "./endpoint.ts";
import { ApiError } from "./errors.ts";
import { loginPage } from "./login_page.ts";
import type { RouteContext } from "./routes/context.ts";

const log = getLogger(["parlor", "admin"]);

/** A throttled guess waits this long for its answer. */
const PENALTY_MS = 250;
const PAGES = ["/", "/reference"];

const credentials = z.object({ token: z.string() });

export interface AdminEnv {
  readonly Bindings: {
    /** The client's IP address. */
    readonly from: string;
    /** Whether the client speaks HTTPS, here or to a proxy. */
    readonly secure: boolean;
  };
}

/** A browser sends a host's cookies to all its ports, so each server there names its own. */
function cookieName({ req }: Context): string {
  return `parlor_admin_${new URL(req.url).port}`;
}

export function operatorOf(context: Context<AdminEnv>, { core, streams }: RouteContext): Operator {
  const { from } = context.env;
  return {
    follow(feed): Response {
      const stream = streams.open(getCookie(context, cookieName(context)));
      feed(stream);
      return stream.response;
    },
    async audit(action, target, details = {}): Promise<void> {
      const entry = { date: core.system.clock.date(), action, target, details, from };
      // An operator must be able to act while the store is away, so the log stands in for it.
      await core.services.store.addAudit(entry).catch((error) =>
        log.error("Missing from the audit list: {entry} ({error})", {
          entry: JSON.stringify(entry),
          error,
        })
      );
    },
  };
}

export function requireSignIn(app: Hono<AdminEnv>, parts: RouteContext, token: string): void {
  const { core, streams } = parts;
  const { clock } = core.system;
  const access = new Access(token, clock, core.services.store);

  async function objection(context: Context<AdminEnv>): Promise<ApiError | null> {
    const { from } = context.env;
    const bearer = /^Bearer +(.+)$/i.exec(context.req.header("Authorization") ?? "")?.[1];
    const session = getCookie(context, cookieName(context));
    if (bearer) return access.checkToken(bearer, from);
    if (!session) {
      const message =
        "Send the admin token as `Authorization: Bearer <token>`, or sign in at /login.";
      return new ApiError(401, "unauthorized", message);
    }
    const error = access.checkSession(session, from) ??
      await access.checkNotSignedOut(session, from);
    if (error) deleteCookie(context, cookieName(context));
    return error;
  }

  async function turnAway(context: Context, error: ApiError): Promise<Response> {
    const { req } = context;
    context.header("WWW-Authenticate", "Bearer");
    if (error.status === 429) {
      context.header("Retry-After", String(SECONDS_PER_GUESS));
      await new Promise<void>((resolve) => clock.after(PENALTY_MS, resolve));
    }
    if (!PAGES.includes(req.path) || !req.header("Accept")?.includes("text/html")) throw error;
    const page = await loginPage(core.services.title);
    return context.newResponse(page.body, error.status, Object.fromEntries(page.headers));
  }

  app.get("/login", () => loginPage(core.services.title));
  app.post("/login", async (context) => {
    const { from, secure } = context.env;
    const error = access.checkToken((await readBody(context, credentials)).token, from);
    if (error) return turnAway(context, error);
    await operatorOf(context, parts).audit("sign_in", null);
    const cookie = { httpOnly: true, sameSite: "Strict", secure, maxAge: SESSION_SECONDS } as const;
    setCookie(context, cookieName(context), access.openSession(), cookie);
    return context.json({});
  });

  app.use(async (context, next) => {
    const error = await objection(context);
    return error ? turnAway(context, error) : next();
  });

  app.post("/logout", async (context) => {
    const session = deleteCookie(context, cookieName(context));
    if (session) {
      streams.closeSession(session);
      await access.endSession(session);
      await operatorOf(context, parts).audit("sign_out", null);
    }
    return context.json({});
  });
}
