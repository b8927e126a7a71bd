import { getLogger } from "@logtape/logtape";
import { ESSENTIAL } from "../failures.ts";
import { type Blueprint, type Clock, type Task, wait } from "../runtime/mod.ts";
import type { EmbeddingStore, FinishedMatch } from "../store.ts";
import { inTime } from "./in_time.ts";

const log = getLogger(["parlor", "results"]);

const PATIENCE_MS = 60_000;
const FIRST_RETRY_MS = 1000;
/** Also how often it looks for what a node that died has left. */
const LONGEST_WAIT_MS = 30_000;

/** Hands each finished match to the app, one at a time, until the app has taken it. */
export function reporterActor(
  store: EmbeddingStore,
  report: (match: FinishedMatch) => unknown,
): Blueprint<"report"> {
  return {
    kind: "reporter",
    ...ESSENTIAL,
    create(context) {
      let [busy, wanted, retryMs] = [false, false, FIRST_RETRY_MS];
      function* work(): Task {
        let whole = true;
        for (busy = true; wanted;) {
          wanted = false;
          whole = yield* reportAll(store, report, context.clock);
        }
        busy = false;
        context.setTimer("again", whole ? LONGEST_WAIT_MS : retryMs, "report");
        retryMs = whole ? FIRST_RETRY_MS : Math.min(LONGEST_WAIT_MS, retryMs * 2);
      }
      function receive(): void {
        wanted = true;
        if (!busy) context.start(work());
      }
      return { started: receive, receive };
    },
  };
}

/** False if any is left. One that the app fails on does not hold up those behind it. */
function* reportAll(
  store: EmbeddingStore,
  report: (match: FinishedMatch) => unknown,
  clock: Clock,
): Task<boolean> {
  let whole = true;
  try {
    for (let after = 0;;) {
      const next = yield* wait(store.claimResult(after));
      if (!next) return whole;
      const { number, match } = next;
      after = number;
      try {
        if (match) yield* wait(inTime(clock, PATIENCE_MS, () => report(match)));
      } catch (error) {
        log.error("onResult failed for the match {id}, and will be called again: {error}", {
          id: match!.id,
          error,
          stack: true,
        });
        whole = false;
        continue;
      }
      yield* wait(store.markReported(number));
    }
  } catch (error) {
    log.warn("Results wait for the store: {error}", { error });
    return false;
  }
}
