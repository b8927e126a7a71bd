// A party game: a television shows the spectators' view, and each player has a phone.
import { clip, defineGame, z } from "parlor";
import * as rules from "./rules.ts";
import { strings } from "./strings.ts";
import { advice, sentence } from "./words.ts";

const time = (ms: number) => z.int().min(1000).max(900_000).default(ms).meta({ unit: "ms" });

export default defineGame({
  id: "werewolf",
  version: 1,
  seats: { min: 5, max: 12 },
  // Nights and days have timers of their own, so the room's turn clock is off.
  options: z.object({ nightMs: time(30_000), dayMs: time(180_000), turnMs: z.int().default(0) }),
  action: z.object({ target: z.int() }),

  secretTurn: true,
  leaversMayWin: true,
  hides: "until_end",
  // A phone that lies on the table drops its connection.
  holdMs: 15 * 60_000,

  setup: ({ seats, options, random }) =>
    rules.deal(seats, { night: options.nightMs, day: options.dayMs }, random),
  turn: rules.turn,
  legal: (state, seat) => rules.targets(state, seat).map((target) => ({ target })),
  apply: (state, { target }, move) => rules.pick(state, move.seat, target, move),
  on(state, happening, moment) {
    if (happening.type === "timer") return rules.endPhase(state, moment);
    if (happening.type === "out") return rules.leave(state, happening.seat, moment);
  },
  hears: rules.hears,
  view: rules.view,
  result: rules.result,

  text: {
    draw: (view, { seat, names, t, paint }) => [
      paint("bold", t(view.phase, { round: view.round })) +
      (view.over ? "" : ` ${t("seconds", { seconds: Math.ceil(view.msLeft / 1000) })}`),
      ...view.players.map(({ alive, role, pick }, at) =>
        paint(alive ? "cyan" : "dim", `${String(at + 1).padStart(2)} ${clip(names[at]!, 24)}`) +
        [role && t(role), !alive && t("dead"), pick !== null && `> ${pick + 1}`]
          .map((note) => note ? `  ${note}` : "").join("")
      ),
      advice(view, seat, t),
    ],
    parse: (line) => /^\d{1,2}$/.test(line) ? { actions: [{ target: Number(line) - 1 }] } : null,
    format: ({ target }) => String(target + 1),
    describe: (event, { names, t }) => sentence(event, names, t),
  },
  strings,
  board: new URL("./board.tsx", import.meta.url),
});
