// deno-lint-ignore-file no-explicit-any
import { z } from "zod";
import { defineGame, refuse } from "../../games/contract/game.ts";

export const ROUND_MS = 5000;

/**
 * A game with every hidden part. In each round some seats are spies, who are on turn until they have
 * peeked or passed, and whose chat only spies hear. Anyone may wave at any time.
 */
export function masks(changes: any = {}, spiesOf?: (round: number) => number[]) {
  const round = (state: any, random: any) => {
    const spies = spiesOf?.(state.round + 1) ??
      [...Array(state.seats).keys()].filter(() => random.next() < 0.6);
    return {
      state: {
        ...state,
        round: state.round + 1,
        spies,
        due: spies,
        endsAt: (state.round + 1) * ROUND_MS,
      },
      events: [{ round: state.round + 1 }],
      effects: [{ type: "setTimer", key: "round", afterMs: ROUND_MS }],
    } as const;
  };
  const done = (state: any, seat: number) => ({
    ...state,
    due: state.due.filter((other: number) => other !== seat),
  });
  const DOINGS = ["peek", "pass", "wave"] as const;
  return defineGame<any, any, any, any, any>({
    id: "masks",
    version: 1,
    seats: { min: 2, max: 5, lateJoin: true },
    action: z.object({ does: z.enum(DOINGS) }),
    secretTurn: true,
    leaversMayWin: true,
    setup: ({ seats, random }) => round({ seats, round: 0, waves: 0 }, random),
    turn: ({ due }) => due,
    offTurn: ({ does }) => does === "wave",
    hears: ({ spies }, speaker, listener) => !spies.includes(speaker) || spies.includes(listener),
    legal: ({ waves }) => DOINGS.slice(0, waves < 5 ? 3 : 2).map((does) => ({ does })),
    apply(state, { does }, { seat }) {
      if (does !== "wave") {
        const secrets = does === "peek" ? [{ seat, event: { spies: state.spies } }] : [];
        return { state: done(state, seat), secrets };
      }
      if (state.waves >= 5) return refuse("illegal_action");
      return { state: { ...state, waves: state.waves + 1 }, events: [{ waved: seat }] };
    },
    on(state, happening, { random }) {
      if (happening.type === "timer") return round(state, random);
      if (happening.type === "joined") return { state: { ...state, seats: state.seats + 1 } };
      if (happening.type === "turnTimeout" || happening.type === "out") {
        return { state: done(state, happening.seat) };
      }
    },
    view: ({ round, waves, spies, endsAt }, { seat, now }) => ({
      round,
      waves,
      spy: spies.includes(seat),
      msLeft: Math.max(0, endsAt - now),
    }),
    result: ({ round }) => round > 3 ? { winners: [0, 1], reason: "dawn" } : null,
    text: {
      draw: ({ round }) => [`Round ${round}`],
      parse: (does) => DOINGS.some((one) => one === does) ? { actions: [{ does }] } : null,
      format: ({ does }) => does,
    },
    strings: {
      en: {
        name: "Masks",
        summary: "Spies.",
        rules: "Peek.",
        moves: "peek",
        "reason.dawn": "dawn",
      },
    },
    ...changes,
  });
}
