// A game on a fixed tick: players only steer, and a timer moves everything.
import {
  allCells,
  type Cell,
  clip,
  defineGame,
  type Direction,
  DIRECTIONS,
  type Effect,
  leaders,
  type Random,
  refuse,
  sameCell,
  type Step,
  toward,
  z,
} from "parlor";

const SIZE = 16;
const CELLS = allCells(SIZE, SIZE);
/** A moment to find one's snake. */
const FIRST_TICK_MS = 2000;
const STARTS: readonly [Cell, Direction][] = [
  [{ row: 2, col: 2 }, "right"],
  [{ row: 13, col: 13 }, "left"],
  [{ row: 2, col: 13 }, "down"],
  [{ row: 13, col: 2 }, "up"],
];

const action = z.object({ type: z.literal("steer"), to: z.enum(DIRECTIONS) });
export type Action = z.infer<typeof action>;

interface Snake {
  /** The head first. */
  readonly body: readonly Cell[];
  readonly heading: Direction;
  readonly score: number;
  readonly out: boolean;
}

export interface State {
  readonly size: number;
  readonly snakes: readonly Snake[];
  readonly food: Cell | null;
  readonly tickMs: number;
  readonly ticksLeft: number;
}

const steer = (to: Direction): Action => ({ type: "steer", to });
const nextTick = (afterMs: number): Effect[] => [{ type: "setTimer", key: "tick", afterMs }];

function isFree(snakes: readonly Snake[], cell: Cell): boolean {
  return Math.min(cell.row, cell.col) >= 0 && Math.max(cell.row, cell.col) < SIZE &&
    snakes.every(({ body, out }) => out || !body.some((part) => sameCell(part, cell)));
}

function placeFood(snakes: readonly Snake[], random: Random): Cell | null {
  const free = CELLS.filter((cell) => isFree(snakes, cell));
  return free.length > 0 ? random.pick(free) : null;
}

/** Any way but back into its own neck. */
function ways({ body: [head, neck], out }: Snake): Direction[] {
  return out ? [] : DIRECTIONS.filter((to) => !sameCell(toward(head, to), neck));
}

function tick(state: State, random: Random): Step<State> {
  const heads = state.snakes.map(({ body, heading, out }) => out ? null : toward(body[0], heading));
  const eats = heads.map((head) => !!head && !!state.food && sameCell(head, state.food));
  // Tails move on first, so a head may follow one closely.
  const trailing = state.snakes
    .map((snake, seat) => eats[seat] ? snake : { ...snake, body: snake.body.slice(0, -1) });
  const snakes = state.snakes.map((snake, seat) => {
    const head = heads[seat];
    const meets = heads.some((other, by) => by !== seat && head && other && sameCell(other, head));
    if (!head || meets || !isFree(trailing, head)) return { ...snake, out: true };
    return {
      ...snake,
      body: [head, ...trailing[seat].body],
      score: snake.score + Number(eats[seat]),
    };
  });
  const food = eats.includes(true) ? placeFood(snakes, random) : state.food;
  return {
    state: { ...state, snakes, food, ticksLeft: state.ticksLeft - 1 },
    // A timer counts from when the last was due, so the ticks do not drift.
    effects: nextTick(state.tickMs),
  };
}

export default defineGame({
  id: "snake",
  version: 1,
  seats: { min: 1, max: STARTS.length },
  options: z.object({
    tickMs: z.int().min(50).max(1000).default(200),
    ticks: z.int().min(10).max(10_000).default(600),
  }),
  action,
  openInformation: true,
  hides: "nothing",
  board: new URL("./board.tsx", import.meta.url),

  setup({ options: { tickMs, ticks }, seats, random }): Step<State> {
    const snakes = STARTS.slice(0, seats).map(([tail, heading]) => (
      { body: [toward(tail, heading), tail], heading, score: 0, out: false }
    ));
    const food = placeFood(snakes, random);
    const state = { size: SIZE, snakes, food, tickMs, ticksLeft: ticks };
    return { state, effects: nextTick(FIRST_TICK_MS) };
  },

  view: (state) => state,
  legal: ({ snakes }, seat) => ways(snakes[seat]).map(steer),
  scores: ({ snakes }) => snakes.map(({ score }) => score),

  apply(state, { to }, { seat }) {
    const snake = state.snakes[seat];
    if (!ways(snake).includes(to)) return refuse("illegal_action", snake.out ? "crashed" : "neck");
    return { state: { ...state, snakes: state.snakes.with(seat, { ...snake, heading: to }) } };
  },

  on(state, happening, { random }) {
    if (happening.type === "timer") return tick(state, random);
    if (happening.type !== "out") return;
    const gone = { ...state.snakes[happening.seat], out: true };
    return { state: { ...state, snakes: state.snakes.with(happening.seat, gone) } };
  },

  result({ snakes, ticksLeft }) {
    if (ticksLeft > 0 && snakes.some(({ out }) => !out)) return null;
    return { winners: leaders(snakes.map(({ score }) => score)), reason: "longest" };
  },

  // The generic bot would steer at random. This one heads for the food by a free cell.
  bot: {
    paceMs: ({ options }) => options.tickMs / 2,
    // deno-lint-ignore require-yield
    *think({ snakes, food }, { seat }) {
      const { body: [head], heading } = snakes[seat];
      const distance = (to: Direction, { row, col } = toward(head, to)) =>
        food ? Math.abs(row - food.row) + Math.abs(col - food.col) : 0;
      const [best] = ways(snakes[seat]).filter((to) => isFree(snakes, toward(head, to)))
        .sort((a, b) => distance(a) - distance(b));
      return best && best !== heading ? steer(best) : null;
    },
  },

  text: {
    draw({ snakes, food }, { names, paint }) {
      const rows = Array.from({ length: SIZE }, () => Array(SIZE).fill(paint("dim", ".")));
      if (food) rows[food.row][food.col] = paint("red", "*");
      for (const [seat, { body, out }] of snakes.entries()) {
        for (const [index, { row, col }] of out ? [] : body.entries()) {
          rows[row][col] = paint("green", index === 0 ? String(seat + 1) : "o");
        }
      }
      const scores = snakes.map(({ score }, seat) =>
        `${seat + 1} ${clip(names[seat], 24)}: ${score}`
      );
      return rows.map((row, index) => `${row.join(" ")}  ${scores[index] ?? ""}`);
    },
    parse(line) {
      const to = DIRECTIONS.find((direction) => direction === line);
      return to ? { actions: [steer(to)] } : null;
    },
    format: ({ to }) => to,
    keys: DIRECTIONS.map((to) => ({ key: to, action: steer(to), label: "steer" })),
  },

  strings: {
    en: {
      name: "Snake",
      summary: "Eat, grow, and run into nothing.",
      rules: "Your snake never stops. Steer it to the food, and away from walls and snakes.\n" +
        "Whoever has eaten most when all have crashed, or time is up, wins.",
      moves: "Steer with the arrow keys, or type up, down, left or right.",
      "option.tickMs": "Time for a step, in milliseconds",
      "option.ticks": "Steps in a match",
      "reason.longest": "the longest snake",
      steer: "Steer",
      neck: "A snake cannot turn straight back.",
      crashed: "Your snake has crashed.",
    },
  },
});
