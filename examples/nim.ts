import { clip, defineGame, refuse, z } from "parlor";

/** Plain JSON data, which no function may change: each returns a new state. */
export interface State {
  readonly stones: number;
  readonly turn: number;
}

const action = z.object({ type: z.literal("take"), count: z.int() });
export type Action = z.infer<typeof action>;

const TAKES = [1, 2, 3];

export default defineGame({
  id: "nim",
  version: 1,
  seats: { min: 2, max: 2 },
  options: z.object({ stones: z.int().min(1).max(30).default(15) }),
  action,
  board: new URL("./nim_board.tsx", import.meta.url),
  // Nothing is hidden, so bots may look ahead. Remove this if `view` leaves anything out.
  viewIsState: true,

  setup: ({ options }) => ({ state: { stones: options.stones, turn: 0 } as State }),
  turn: (state) => state.turn,
  view: (state) => state,
  legal: (state) =>
    TAKES.filter((count) => count <= state.stones)
      .map((count) => ({ type: "take" as const, count })),

  apply(state, { count }, { seat }) {
    const most = Math.min(TAKES.length, state.stones);
    if (count < 1 || count > most) return refuse("illegal_action", "bad_count", { most });
    return { state: { stones: state.stones - count, turn: 1 - seat } };
  },

  result: (state) => state.stones > 0 ? null : { winners: [1 - state.turn], reason: "last_stone" },

  text: {
    draw: (view, { names, t, paint }) => [
      t("versus", { first: clip(names[0]!, 30), second: clip(names[1]!, 30) }),
      paint("yellow", "o ".repeat(view.stones)),
      t("left", { stones: view.stones }),
    ],
    parse: (line) =>
      /^\d{1,2}$/.test(line) ? { actions: [{ type: "take" as const, count: Number(line) }] } : null,
    format: (action) => String(action.count),
  },

  strings: {
    en: {
      name: "Nim",
      summary: "Take the last stone.",
      rules: "In turn, take 1, 2 or 3 stones from the pile. Whoever takes the last one wins.",
      moves: "Type how many stones to take: 1, 2 or 3.",
      "option.stones": "Stones in the pile",
      "reason.last_stone": "the last stone",
      bad_count: "Take from 1 to {most}.",
      take: "Take {count}",
      versus: "{first} against {second}",
      left: "Stones left: {stones}",
    },
  },
});
