import { getLogger } from "@logtape/logtape";
import { z } from "zod";
import { type Refusal, refuse } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { cleanName, plainText, withSuffix } from "../../protocol/names.ts";
import { passesForBot } from "../connection/bot_look_alikes.ts";
import { type Clock, type Task, wait } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import { TokenError, type Vouched } from "./contract.ts";
import { playerIdOf } from "./ids.ts";
import { inTime } from "./in_time.ts";

const log = getLogger(["parlor", "authenticate"]);

const PATIENCE_MS = 10_000;

export const userId = z.union([z.string().min(1), z.number()]).transform(String);
const answer = z.object({
  id: userId,
  name: z.string(),
  data: z.json().optional(),
  expiresAt: z.number().optional(),
}).nullish();

/** Asks the app whose a token is. The id that comes back is the player's in Parlor. */
export function* appUserOf(
  { authenticate, appSessionMs }: Services,
  token: string,
  address: string,
  clock: Clock,
): Task<{ readonly id: string; readonly name: string; readonly app: Vouched } | Refusal> {
  if (!authenticate) return refuse("bad_request", "no_app");
  try {
    const asked = inTime(clock, PATIENCE_MS, () => authenticate(token, { address }));
    const known = answer.parse(yield* wait(asked));
    if (!known) return refuse("bad_credentials", "app_refused");
    const { id: user, name, data, expiresAt = Infinity } = known;
    if (expiresAt <= clock.date()) return refuse("bad_credentials", "app_expired");
    if (new TextEncoder().encode(JSON.stringify(data)).length > LIMITS.appDataBytes) {
      return refuse("too_long", "app_data", { limit: LIMITS.appDataBytes });
    }
    const id = playerIdOf(user);
    const until = Math.min(expiresAt, clock.date() + appSessionMs);
    return { id, name: fitted(name, id), app: { user, data, until } };
  } catch (error) {
    if (error instanceof TokenError) return error.refusal;
    log.error("authenticate failed, or gave no {{ id, name }} or null: {error}", {
      error,
      stack: true,
    });
    return refuse("unavailable", "app_failed");
  }
}

/** A user cannot be asked for another name, so any is made to do. */
function fitted(given: string, id: string): string {
  const whole = plainText(given).normalize("NFC").replace(/\s+/g, " ").trim();
  let short = "";
  for (const { segment } of new Intl.Segmenter().segment(whole)) {
    if ([...short + segment].length > LIMITS.nameLength) break;
    short += segment;
  }
  const cleaned = cleanName(short);
  if (!("name" in cleaned)) return withSuffix("Player", id.slice(0, 4));
  return passesForBot(cleaned.name) ? withSuffix(cleaned.name, id.slice(0, 4)) : cleaned.name;
}
