/** The login page, and the check that every route after it stands behind. */
import type { Context, Hono } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { z } from "zod";
import type { Clock } from "../../actors/runtime/mod.ts";
import { Access, SECONDS_PER_GUESS, SESSION_SECONDS } from "./access.ts";
import { readBody } from "./endpoint.ts";
import { ApiError } from "./errors.ts";
import { loginPage } from "./login_page.ts";
import type { Operator } from "./operator.ts";

/** A throttled guess waits this long for its answer. */
const PENALTY_MS = 250;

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

export function requireSignIn(
  app: Hono<AdminEnv>,
  token: string,
  clock: Clock,
  operatorAt: (from: string) => Operator,
): void {
  const access = new Access(token, clock);

  async function turnAway(context: Context, error: unknown): Promise<never> {
    if (error instanceof ApiError && error.status === 429) {
      context.header("Retry-After", String(SECONDS_PER_GUESS));
      await new Promise<void>((resolve) => clock.after(PENALTY_MS, resolve));
    } else context.header("WWW-Authenticate", "Bearer");
    throw error;
  }

  function check(context: Context<AdminEnv>): void {
    const { from } = context.env;
    const bearer = /^Bearer +(.+)$/i.exec(context.req.header("Authorization") ?? "")?.[1];
    const session = getCookie(context, cookieName(context));
    if (bearer) return access.requireToken(bearer, from);
    if (session) return access.requireSession(session, from);
    const message =
      "Send the admin token as `Authorization: Bearer <token>`, or sign in at /login.";
    throw new ApiError(401, "unauthorized", message);
  }

  app.get("/login", () => loginPage());
  app.post("/login", async (context) => {
    const { from, secure } = context.env;
    const { token } = await readBody(context, credentials);
    try {
      access.requireToken(token, from);
    } catch (error) {
      return turnAway(context, error);
    }
    await operatorAt(from).audit("sign_in", null);
    const options = {
      httpOnly: true,
      sameSite: "Strict",
      secure,
      maxAge: SESSION_SECONDS,
    } as const;
    setCookie(context, cookieName(context), access.openSession(), options);
    return context.json({});
  });

  app.use(async (context, next) => {
    try {
      check(context);
    } catch (error) {
      const { method, path } = context.req;
      const browsing = method === "GET" && /^\/[a-z]*$/.test(path) &&
        context.req.header("Accept")?.includes("text/html") && !context.req.header("Authorization");
      return browsing ? loginPage(401) : turnAway(context, error);
    }
    await next();
  });

  app.post("/logout", async (context) => {
    const session = deleteCookie(context, cookieName(context));
    if (session) {
      access.endSession(session);
      await operatorAt(context.env.from).audit("sign_out", null);
    }
    return context.json({});
  });
}
