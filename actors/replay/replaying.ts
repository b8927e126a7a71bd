/** What the readers of finished matches and of running ones share. */
import { getLogger } from "@logtape/logtape";
import type { Match } from "../../games/engine/match.ts";
import { ChangedRulesError } from "../../games/engine/seal.ts";
import { type Refusal, refuse } from "../../protocol/errors.ts";
import { isOver, type Limits } from "../limits.ts";
import type { ActorSystem } from "../runtime/mod.ts";

const log = getLogger(["parlor", "replay"]);

/** What a match costs a cache besides its inputs, so that short ones are bounded too. */
export const BYTES_A_MATCH = 2 ** 17;

/** Does the work in the scheduler's background lane. */
export function inSlices<Value>(
  system: ActorSystem,
  slices: Iterator<void, Value>,
): Promise<Value> {
  return new Promise((resolve, reject) => {
    system.inBackground("replay", function work(hasTime): void {
      try {
        let step = slices.next();
        while (!step.done && hasTime()) step = slices.next();
        if (step.done) resolve(step.value);
        else system.inBackground("replay", work);
      } catch (error) {
        reject(error);
      }
    });
  });
}

export function playInSlices(
  system: ActorSystem,
  match: string,
  slices: Generator<void, void>,
): Promise<Refusal | void> {
  return inSlices(system, slices).catch((error) => notReplayed(match, error));
}

/** The oldest go first. The newest stays, however long it is. */
export function trim(
  cache: Map<string, { readonly bytes: number }>,
  { replayCacheBytes }: Pick<Limits, "replayCacheBytes">,
): void {
  let size = cache.values().reduce((sum, { bytes }) => sum + bytes, 0);
  for (const [id, { bytes }] of cache) {
    if (cache.size === 1 || !isOver(size, replayCacheBytes)) return;
    cache.delete(id);
    size -= bytes;
  }
}

/** Who sat where just then, in a match whose seats change hands. */
export function namedIn(
  { names }: Pick<Match, "names">,
): { seat: number; name: string }[] | undefined {
  return names?.map((name, seat) => ({ seat, name }));
}

export function notReplayed(match: string, error: unknown): Refusal {
  log.error("Match {match} does not replay: {error}", { match, error });
  return error instanceof ChangedRulesError
    ? refuse("no_such_game", "rules_changed", { match })
    : refuse("internal_error");
}
