import { z } from "zod";
import { defineGame, refuse } from "../../games/contract/game.ts";

export interface Pile {
  readonly stones: number;
  readonly turn: number;
}

/** Take 1 to 3 stones; the last one wins. Whoever faces a multiple of 4 has lost. */
export const nim = defineGame<Pile, { take: number }, Pile, { stones: number }, { took: number }>({
  id: "nim",
  version: 1,
  seats: { min: 2, max: 2 },
  options: z.object({ stones: z.int().min(1).max(99).default(21) }),
  action: z.object({ take: z.int().min(1).max(3) }),
  schemas: {
    view: z.object({ stones: z.int(), turn: z.int() }),
    event: z.object({ took: z.int() }),
  },
  openInformation: true,
  viewIsState: true,
  setup: ({ options }) => ({ state: { stones: options.stones, turn: 0 } }),
  apply: ({ stones, turn }, { take }) =>
    take > stones
      ? refuse("illegal_action", "too_few", { stones })
      : { state: { stones: stones - take, turn: 1 - turn }, events: [{ took: take }] },
  view: (state) => state,
  patch: ({ stones, turn }, { took }) => ({ stones: stones - took, turn: 1 - turn }),
  legal: ({ stones }) => [1, 2, 3].slice(0, stones).map((take) => ({ take })),
  result: ({ stones, turn }) => stones > 0 ? null : { winners: [1 - turn], reason: "last_stone" },
  turn: ({ turn }) => turn,
  text: {
    draw: ({ stones }) => [String(stones)],
    parse: (line) => /^[123]$/.test(line) ? { actions: [{ take: Number(line) }] } : null,
    format: ({ take }) => String(take),
  },
  strings: {
    en: {
      name: "Nim",
      summary: "Take the last stone.",
      rules: "Take 1 to 3 stones in turn. The last stone wins.",
      moves: "Type 1, 2 or 3.",
      too_few: "Only {stones} left.",
      "option.stones": "Stones in the pile",
      "reason.last_stone": "took the last stone",
    },
  },
});
