import { getLogger } from "@logtape/logtape";
import { genericMove } from "../../games/engine/generic_bot.ts";
import { seededRandom } from "../../games/contract/random.ts";
import { GameFault } from "../../games/guard/fault.ts";
import { guardOf } from "../../games/guard/guarded.ts";
import { restMs } from "../game_rest.ts";
import { type Actor, type Blueprint, type Context, Queue } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import { ESSENTIAL } from "../supervision.ts";
import type { Think, ThinkerMessage, Thought } from "./messages.ts";

const log = getLogger(["parlor", "bot"]);

/** No new slice begins after this much thinking in one turn of the event loop. */
const BUDGET_MS = 1;
const SLICES_PER_TURN = 64;

export function thinkerActor(services: Services): Blueprint<ThinkerMessage> {
  return {
    kind: "thinker",
    ...ESSENTIAL,
    create: (context) => new Thinker(context, services),
  };
}

/**
 * Does the thinking of all a node's bots, a slice of each in turn. With one budget for them all,
 * many bots think more slowly, but hold up the rooms no longer than one does.
 */
class Thinker implements Actor<ThinkerMessage> {
  readonly #context: Context<ThinkerMessage>;
  readonly #services: Services;
  /** A bot has one at a time, so the bots are its bound. */
  readonly #thoughts = new Queue<{ question: Think; slices: Generator<void, Thought> }>();

  constructor(context: Context<ThinkerMessage>, services: Services) {
    this.#context = context;
    this.#services = services;
  }

  receive(message: ThinkerMessage): void {
    if (message.type === "think") {
      this.#thoughts.push({ question: message, slices: this.#think(message) });
      if (this.#thoughts.size === 1) this.#context.nextTurn({ type: "continue" });
    } else {
      this.#work();
      if (this.#thoughts.size > 0) this.#context.nextTurn({ type: "continue" });
    }
  }

  #work(): void {
    const { system, clock } = this.#context;
    const endsAt = clock.now() + BUDGET_MS;
    for (let count = 0; count < SLICES_PER_TURN && clock.now() < endsAt; count++) {
      const thought = this.#thoughts.shift();
      if (!thought) return;
      const { replyTo } = thought.question;
      if (!system.has(replyTo)) continue;
      const { done, value } = thought.slices.next();
      if (done) system.send(replyTo, value);
      else this.#thoughts.push(thought);
    }
  }

  *#think({ state, level }: Think): Generator<void, Thought> {
    const { room, game: id, view, legal = [], options, seat } = state;
    const { clock } = this.#context;
    const game = this.#services.catalog.rulesOf(state)!;
    const guard = guardOf(game);
    const random = seededRandom(this.#services.randomText(10));
    const context = { seat: seat!, level, options, random };
    const begin = (): Generator<void, unknown> =>
      game.bot?.think(view, context) ?? genericMove(game, view, legal, context, () => clock.now());
    if (guard && restMs(guard, clock.now()) > 0) return { type: "thought", action: null };
    try {
      const action = yield* guard ? guard.think(room, begin) : begin();
      return { type: "thought", action, failed: false };
    } catch (error) {
      if (!(error instanceof GameFault)) {
        log.error("The bot of {id} threw in room {room}: {error}", {
          id,
          room,
          error,
          stack: true,
        });
      }
      return { type: "thought", action: null, failed: true };
    }
  }
}
