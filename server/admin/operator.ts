import { getLogger } from "@logtape/logtape";
import type { Core } from "../node/core.ts";

const log = getLogger(["parlor", "admin"]);

/** Whoever sent a request with the token. */
export interface Operator {
  /** Its cookie, if it is a browser. */
  readonly session?: string;
  /** Adds what it did to the audit list. */
  audit(action: string, target: string | null, details?: Record<string, unknown>): Promise<void>;
}

export function operatorAt(core: Core, from: string, session?: string): Operator {
  return {
    session,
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
