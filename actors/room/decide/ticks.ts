/**
 * A game of ticks. An action only joins a queue. When a tick is due the whole queue is played as one
 * entry, each viewer gets one update, and then each action gets its answer.
 */
import { startsInMs } from "../../../games/engine/match.ts";
import { unlessFaulty } from "../../../games/engine/tick.ts";
import { isRefusal, type Refusal, refuse } from "../../../protocol/errors.ts";
import type { Command } from "../../../protocol/requests.ts";
import { appended } from "../../runtime/lists.ts";
import type { Outcome, Request } from "../messages.ts";
import type { KeyedMove } from "../stored/entries.ts";
import { lookUp, receiptsOf } from "../stored/receipts.ts";
import { keyOf, moveOf, whyNotThisMatch } from "./actions.ts";
import { answer, change, type Draft, tryRecord } from "./draft.ts";
import { isOnline, readClock, type Room, viewerAt } from "./room.ts";

type Act = Request<Command<"act">>;

export function waitsForTick(room: Room, request: Request, nowMs: number): request is Act {
  const { clock, stored: { match } } = room;
  if (match?.tickAt === undefined || request.body.type !== "act") return false;
  return clock.since !== null && clock.since <= nowMs && !room.closing &&
    startsInMs(match, readClock(clock, nowMs)) === 0;
}

export function enqueue(draft: Draft, request: Act): Draft {
  return change(draft, { queued: appended(draft.room.queued, request) });
}

/** Why an action cannot wait for a tick of a match that is neither over nor paused. */
export function whyNoTick({ room }: Draft): Refusal {
  return refuse(room.clock.since === null ? "storage_unavailable" : "too_fast");
}

export function tick(draft: Draft, at: number): Draft {
  const { moves, asked, later } = sortQueue(draft);
  const recorded = tryRecord(change(draft, { queued: later }), { type: "tick", at, moves });
  if (isRefusal(recorded)) return draft;
  const played = { seq: recorded.draft.room.stored.seq };
  return asked.reduce(
    (next, [request, known]) =>
      answer(
        next,
        request,
        typeof known === "number" ? recorded.refusals![known] ?? played : known,
      ),
    recorded.draft,
  );
}

/** `asked` has each request that this tick answers, with its answer or its place among the moves. */
function sortQueue(
  draft: Draft,
): { moves: KeyedMove[]; asked: [Act, Outcome | number][]; later: Act[] } {
  const { queued, presence, stored } = draft.room;
  const sorted: ReturnType<typeof sortQueue> = { moves: [], asked: [], later: [] };
  const lastRefs = new Map<string, number>();
  for (const request of queued) {
    const viewer = viewerAt(presence, request.from);
    if (!viewer) {
      // Otherwise it has gone, and if it comes back it asks again.
      if (isOnline(presence, request.player)) sorted.asked.push([request, refuse("replaced")]);
      continue;
    }
    const key = keyOf(draft, request, viewer);
    // A repeat of a move in this tick waits for that move's receipt, and holds up what follows it.
    const repeats = key.ref <= (lastRefs.get(key.by) ?? -1);
    if (repeats || sorted.later.some(({ from }) => from === request.from)) {
      sorted.later.push(request);
      continue;
    }
    const [{ seat }, { body }] = [viewer, request];
    const outcome = lookUp(receiptsOf(stored, key.by), key) ?? whyNotThisMatch(draft, body) ??
      (seat === null ? refuse("not_seated") : unlessFaulty(() => moveOf(draft, body, seat, key)));
    if (isRefusal(outcome)) sorted.asked.push([request, outcome]);
    else if ("seq" in outcome) sorted.asked.push([request, { seq: outcome.seq }]);
    else {
      sorted.asked.push([request, sorted.moves.push(outcome) - 1]);
      lastRefs.set(key.by, key.ref);
    }
  }
  return sorted;
}
