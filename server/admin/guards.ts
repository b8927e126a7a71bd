/** What keeps other sites' pages from using an operator's browser. */
import type { MiddlewareHandler } from "hono";
import ipaddr from "ipaddr.js";
import { PAGE_HEADERS } from "../pages/asset.ts";
import { ApiError, shown } from "./errors.ts";
import { hostName } from "./host_name.ts";

/** A response that has a header of its own keeps it. */
export const safeHeaders: MiddlewareHandler = async (context, next) => {
  await next();
  for (const [name, value] of Object.entries({ ...PAGE_HEADERS, "Cache-Control": "no-store" })) {
    if (!context.res.headers.has(name)) context.res.headers.set(name, value);
  }
};

/** A site can point a name of its own at this machine, but not an IP address or `localhost`. */
export function knownHostsOnly(names: readonly string[]): MiddlewareHandler {
  const known = new Set(["localhost", ...names.map(hostName)]);
  return (context, next) => {
    const host = URL.parse(context.req.url)?.hostname.replace(/\.$/, "") ?? "";
    const literal = ipaddr.isValid(host.replace(/^\[(.*)\]$/, "$1"));
    if (literal || known.has(host) || host.endsWith(".localhost")) return next();
    const message = `This server does not go by the name ${shown(host)}. Add it with --admin-name.`;
    throw new ApiError(403, "foreign_host", message);
  };
}

/**
 * Another origin may link to a page, and do nothing else. SameSite alone would not do: to a cookie,
 * every port of a host is the same site. Reading is guarded too, since some reads are audited.
 */
export const sameOriginOnly: MiddlewareHandler = ({ req }, next) => {
  const site = req.header("Sec-Fetch-Site");
  const origin = req.header("Origin");
  const foreign = site
    ? site !== "same-origin" && site !== "none"
    : origin !== undefined && URL.parse(origin)?.host !== new URL(req.url).host;
  if (!foreign || (req.method === "GET" && !req.path.startsWith("/api/"))) return next();
  throw new ApiError(403, "cross_site", "Pages of another origin may not use this API.");
};
