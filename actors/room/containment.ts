/** What becomes of a room whose game has a fault. The fault goes no further. */
import { getLogger } from "@logtape/logtape";
import { GameFault, SPECTATORS_VIEW } from "../../games/guard/fault.ts";
import type { Guard } from "../../games/guard/guard.ts";
import { guardOf } from "../../games/guard/guarded.ts";
import { isOver } from "../limits.ts";
import type { Now } from "./decide/draft.ts";
import { decide, type Decision, type Input, type Room } from "./decide/mod.ts";

const log = getLogger(["parlor", "room"]);

/** A match ends once its game has had to be interrupted so often. */
const MAX_OVERRUNS = 3;

const GIVE_UP: Input = { type: "gameFailed" };

/** Stands between a room's actor and `decide`, and never throws for a game's sake. */
export class Containment {
  readonly #guard: Guard | undefined;
  #overruns = 0;
  /** A second of play, and how many of the game's timers have fired in it. */
  #timers = { second: 0, fired: 0 };

  constructor({ setting }: Room, private readonly maxTimers: number) {
    this.#guard = guardOf(setting.game);
  }

  decide(room: Room, input: Input, now: Now): Decision {
    const guard = this.#guard;
    const decision = guard ? this.#guarded(guard, room, input, now) : contained(room, input, now);
    for (const error of decision.faults) {
      // The guard has reported its own.
      if (error instanceof GameFault) continue;
      const { name, game } = room.stored.spec;
      log.error("The game {game} threw in room {name}: {error}", {
        game,
        name,
        error,
        stack: true,
      });
    }
    return decision;
  }

  #guarded(guard: Guard, room: Room, input: Input, now: Now): Decision {
    const { name } = room.stored.spec;
    const { overruns, stalls } = guard;
    const decision = guard.run(name, () => contained(room, input, now));
    const excess = guard.stalls > stalls
      ? "it could not be interrupted, so the room gives it up"
      : this.#excess(decision, guard.overruns > overruns);
    if (!excess) return decision;
    guard.report("fault", excess, null, name);
    return guard.run(name, () => joined(decision, decide(decision.room, GIVE_UP, now)));
  }

  #excess({ room, entries }: Decision, overran: boolean): string | null {
    if (overran && ++this.#overruns >= MAX_OVERRUNS) {
      return `it was interrupted ${this.#overruns} times, so the room gives it up`;
    }
    for (const { type, at } of entries) {
      const second = Math.floor(at / 1000);
      if (type === "began" || second !== this.#timers.second) this.#timers = { second, fired: 0 };
      if (type === "timer") this.#timers.fired++;
    }
    const { match } = room.stored;
    const limit = this.maxTimers;
    if (!match || match.result) return null;
    if (!isOver(Math.max(match.timers.length, this.#timers.fired), limit)) return null;
    return `it has over ${limit} timers set, or fired in a second (--max-timers), so the match ends`;
  }
}

/**
 * A request that the game fails on is refused, and changes nothing. What nobody could be refused,
 * such as a timer, ends the match. A view that fails only for spectators sends them away.
 */
function contained(room: Room, input: Input, now: Now): Decision {
  let decision: Decision | null = null;
  let faults: readonly unknown[];
  try {
    decision = decide(room, input, now);
    if (decision.faults.length === 0) return decision;
    ({ faults } = decision);
  } catch (error) {
    faults = [error];
  }
  if (decision && !needsNoSpectators(room, input, faults) && !mustSucceed(input)) return decision;
  if (needsNoSpectators(room, input, faults)) {
    const alone = decide(room, { type: "spectatorsFailed" }, now);
    return joined({ ...alone, faults }, contained(alone.room, input, now));
  }
  return andThen({ ...decide(room, GIVE_UP, now), faults }, input, now);
}

function needsNoSpectators({ presence }: Room, input: Input, [fault]: readonly unknown[]): boolean {
  return fault instanceof GameFault && fault.call === SPECTATORS_VIEW && input.type !== "inspect" &&
    !(input.type === "request" && input.body.type === "watch") &&
    presence.viewers.some(({ seat }) => seat === null);
}

/** Nobody is kept in a room, or from their seat, by a fault. */
function mustSucceed(input: Input): boolean {
  const { type } = input.type === "request" ? input.body : input;
  return ["leave", "attach", "close", "unseat"].includes(type);
}

/** If the game fails on that too, the room closes, which asks nothing of the game. */
function andThen(first: Decision, input: Input, now: Now): Decision {
  try {
    const next = decide(first.room, input, now);
    if (next.faults.length === 0) return joined(first, next);
  } catch { /* It is the same fault again. */ }
  const closed = joined(first, decide(first.room, GIVE_UP, now));
  return joined(closed, decide(closed.room, input, now));
}

function joined(first: Decision, second: Decision): Decision {
  return {
    room: second.room,
    entries: [...first.entries, ...second.entries],
    finished: [...first.finished, ...second.finished],
    news: [...first.news, ...second.news],
    outputs: [...first.outputs, ...second.outputs],
    faults: [...first.faults, ...second.faults],
  };
}
