import { DEFAULT_PORTS } from "../protocol/limits.ts";

/**
 * The URL of a server that a person has named as `host`, `host:port`, a URL for the SDK, or the
 * link to its play page. Null if it is none of these.
 */
export function serverUrl(server: string, port: number = DEFAULT_PORTS.json): string | null {
  const bareIpv6 = !server.includes("/") && !server.startsWith("[") && server.split(":").length > 2;
  const host = bareIpv6 ? `[${server}]` : server;
  const url = URL.parse(host.includes("://") ? host : `tcp://${host}`);
  if (!url?.hostname) return null;
  if (url.protocol === "tcp:") return `tcp://${url.hostname}:${url.port || port}`;
  if (/^https?:$/.test(url.protocol)) return new URL("ws", url).href.replace("http", "ws");
  return /^wss?:$/.test(url.protocol) ? url.origin + url.pathname + url.search : null;
}
