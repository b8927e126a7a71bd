import type { Game } from "../../../games/contract/game.ts";
import { nim } from "../../games/toy_games.ts";
import { addedNim } from "../faulty_games.ts";

/** Nim as an added game, with an accident waiting at many a pile. Loops would cost real time. */
export function faultyGame(): Game {
  let calls = 0;
  const { games: [game] } = addedNim({
    openInformation: false,
    apply({ stones, turn }, { take }) {
      const state = { stones: Math.max(0, stones - take), turn: 1 - turn };
      if (take === 3 && stones % 3 === 0) throw new Error("an accident in a move");
      if (take === 3 && stones % 3 === 1) return { state: { ...state, seen: new Set() } };
      const effects = [{ type: "setTimer", key: "tick", afterMs: 300 }] as const;
      return { state: take === 2 ? { ...state, impure: ++calls } : state, effects };
    },
    on(state, { type }) {
      if (type === "timer" && state.stones % 7 === 0) throw new Error("an accident in a timer");
      if (type === "dropped" && state.stones % 5 === 0) return { state: 1n as never };
    },
    view(state, { seat, reveal }) {
      if (seat === null && !reveal && state.stones === 17) throw new Error("an accident in a view");
      return state;
    },
    bot: {
      // deno-lint-ignore require-yield
      *think({ stones }) {
        if (stones % 4 === 0) throw new Error("an accident in a bot");
        return nim.legal({ stones, turn: 0 }, 0, 0)[0];
      },
    },
  }, { maxCallMs: 60_000 });
  return game;
}
