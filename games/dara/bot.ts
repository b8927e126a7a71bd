import type { Bot, BotLevel } from "../contract/game.ts";
import {
  EMPTY,
  exposed,
  legalActions,
  PIECES,
  placements,
  pointOf,
  pointsOf,
  type Slide,
  slides,
  TOO_FEW_PIECES,
} from "./board.ts";
import type { Action, Options, Rules, View } from "./schema.ts";

/** How many turns ahead each level looks, as far as its positions last. */
const DEPTH: Record<BotLevel, number> = { easy: 1, normal: 2, hard: 6 };
/** How often `easy` does not look at all. */
const CARELESSNESS = 0.5;
const PLACING_DEPTH = 2;
const POSITIONS_A_MOVE = 2000;
const POSITIONS_A_SLICE = 64;

const WORTH = { win: 10_000, piece: 100, trioNow: 70, trioNext: 25, slide: 2 };

type Thought = Generator<void, number, void>;

/** An alpha-beta search. Each worth is for `seat`, and each method leaves the board as it was. */
class Search {
  positions = 0;
  readonly #points: string[];
  readonly #hand: number[];
  readonly #rules: Rules;

  constructor({ board, hand, rules }: View) {
    this.#points = [...board.join("")];
    this.#hand = [...hand];
    this.#rules = rules;
  }

  get spent(): boolean {
    return this.positions >= POSITIONS_A_MOVE;
  }

  /** An action's worth. Any answer up to `floor` only says that it is no better than that. */
  of(action: Action, seat: number, depth: number, floor: number): Thought {
    if (action.type === "place") return this.#place(seat, pointOf(action), depth, floor, Infinity);
    if (action.type === "capture") return this.#take(seat, pointOf(action), depth, floor, Infinity);
    const [from, to] = [pointOf(action.from), pointOf(action.to)];
    const { trio } = slides(this.#points, PIECES[seat])
      .find((slide) => slide.from === from && slide.to === to)!;
    return this.#slide(seat, { from, to, trio }, depth, floor, Infinity);
  }

  *#turn(seat: number, depth: number, floor: number, ceiling: number): Thought {
    if (++this.positions % POSITIONS_A_SLICE === 0) yield;
    const piece = PIECES[seat];
    if (this.#hand[0] + this.#hand[1] > 0) {
      const open = depth > 0 && this.#hand[seat] > 0 && !this.spent
        ? placements(this.#points, piece, this.#rules)
        : [];
      if (open.length === 0) return this.#prospects(seat) - this.#prospects(1 - seat);
      for (const point of open) {
        floor = Math.max(floor, yield* this.#place(seat, point, depth, floor, ceiling));
        if (floor >= ceiling) break;
      }
      return floor;
    }

    const moves = slides(this.#points, piece);
    const pieces = pointsOf(this.#points, piece).length;
    if (pieces <= TOO_FEW_PIECES || moves.length === 0) return -WORTH.win - depth;
    if (depth === 0 || this.spent) {
      const lead = pieces - pointsOf(this.#points, PIECES[1 - seat]).length;
      const aboutToTake = moves.some(({ trio }) => trio) ? WORTH.trioNow : 0;
      return lead * WORTH.piece + aboutToTake + promiseOf(moves) - this.#prospects(1 - seat);
    }
    for (const slide of moves.sort((a, b) => Number(b.trio) - Number(a.trio))) {
      floor = Math.max(floor, yield* this.#slide(seat, slide, depth, floor, ceiling));
      if (floor >= ceiling) break;
    }
    return floor;
  }

  *#place(seat: number, point: number, depth: number, floor: number, ceiling: number): Thought {
    this.#points[point] = PIECES[seat];
    this.#hand[seat]--;
    const worth = -(yield* this.#turn(1 - seat, depth - 1, -ceiling, -floor));
    this.#hand[seat]++;
    this.#points[point] = EMPTY;
    return worth;
  }

  *#slide(seat: number, slide: Slide, depth: number, floor: number, ceiling: number): Thought {
    this.#points[slide.from] = EMPTY;
    this.#points[slide.to] = PIECES[seat];
    if (slide.trio) {
      for (const point of exposed(this.#points, PIECES[1 - seat], this.#rules)) {
        floor = Math.max(floor, yield* this.#take(seat, point, depth, floor, ceiling));
        if (floor >= ceiling) break;
      }
    } else {
      floor = -(yield* this.#turn(1 - seat, depth - 1, -ceiling, -floor));
    }
    this.#points[slide.to] = EMPTY;
    this.#points[slide.from] = PIECES[seat];
    return floor;
  }

  *#take(seat: number, point: number, depth: number, floor: number, ceiling: number): Thought {
    this.#points[point] = EMPTY;
    const worth = -(yield* this.#turn(1 - seat, depth - 1, -ceiling, -floor));
    this.#points[point] = PIECES[1 - seat];
    return worth;
  }

  #prospects(seat: number): number {
    return promiseOf(slides(this.#points, PIECES[seat]));
  }
}

function promiseOf(moves: readonly Slide[]): number {
  return moves.reduce((sum, { trio }) => sum + (trio ? WORTH.trioNext : WORTH.slide), 0);
}

export const bot: Bot<View, Action, Options> = {
  *think(view, { seat, level, random }) {
    if (view.turn !== seat) return null;
    // The shuffle breaks ties, so that a bot does not repeat itself into a draw.
    let actions = random.shuffle(legalActions(view));
    if (level === "easy" && random.next() < CARELESSNESS) return actions[0];
    const search = new Search(view);
    const deepest = Math.min(DEPTH[level], view.phase === "place" ? PLACING_DEPTH : Infinity);
    for (let depth = 1; depth <= deepest && !search.spent; depth++) {
      let best = { action: actions[0], worth: -Infinity };
      for (const action of actions) {
        const worth = yield* search.of(action, seat, depth, best.worth);
        // The best so far goes first, so whatever beat it before the cut is better still.
        if (search.spent) break;
        if (worth > best.worth) best = { action, worth };
      }
      actions = [best.action, ...actions.filter((action) => action !== best.action)];
    }
    return actions[0];
  },
};
