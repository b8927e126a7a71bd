import { z } from "zod";
import type { Health } from "../../node/core.ts";
import { type Endpoint, endpoint } from "../endpoint.ts";
import { ApiError } from "../errors.ts";
import type { RouteContext } from "./context.ts";

/** The two routes that need no token. */
export function healthRoutes({ core }: RouteContext): Endpoint[] {
  /** Anyone may ask, so checks that overlap share one answer. */
  let checking: Promise<Health> | null = null;
  return [
    endpoint("get", "/healthz", {
      summary: "Answers while the process runs. It needs no token.",
      reply: z.object({ status: z.literal("ok") }),
      handle: () => ({ status: "ok" as const }),
    }),
    endpoint("get", "/readyz", {
      summary: "503, with the reason, unless new matches can begin here. It needs no token.",
      reply: z.object({ status: z.literal("ready") }),
      async handle() {
        requireReady(await (checking ??= core.health().finally(() => checking = null)));
        return { status: "ready" as const };
      },
    }),
  ];
}

function requireReady({ storage, draining, cluster }: Health): void {
  const unready = (code: string, message: string): ApiError => new ApiError(503, code, message);
  if (draining) throw unready("draining", "This node is draining, and starts no new match.");
  if (cluster?.database === false) {
    throw unready("storage_unavailable", "PostgreSQL does not answer.");
  }
  if (cluster?.nats === false) throw unready("nats_unavailable", "NATS does not answer.");
  if (!storage) throw unready("storage_unavailable", "The store takes no commits.");
}
