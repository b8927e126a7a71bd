import { z } from "zod";

const cell = z.object({ row: z.int(), col: z.int() });
const board = z.array(z.string().regex(/^[XO.]{3}$/)).length(3).readonly();
const mark = z.enum(["X", "O"]);

export const options = z.object({ rounds: z.int().min(1).max(1000).default(1) });
export const wish = z.object({ symbol: mark.optional() });
export const action = z.object({ type: z.literal("mark"), row: z.int(), col: z.int() });

const roundEnd = z.object({
  round: z.int(),
  board,
  winner: z.int().nullable().describe("A seat, or null for a draw"),
  line: z.array(cell).readonly().describe("The winning cells"),
});

export const view = z.object({
  board,
  turn: z.int().nullable(),
  score: z.array(z.int()).readonly().describe("Rounds won by seat, carried on by a rematch"),
  symbols: z.array(mark).readonly().describe("By seat"),
  round: z.int().describe("From 1"),
  rounds: z.int(),
  lastRound: roundEnd.optional().describe("How the last round ended, until the next mark"),
});

export const event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("marked"), seat: z.int(), row: z.int(), col: z.int() }),
  roundEnd.extend({ type: z.literal("round") }),
  z.object({ type: z.literal("clash"), seat: z.int(), symbol: mark })
    .describe("This seat's wish was taken, so it plays `symbol`"),
]);

export type Mark = z.infer<typeof mark>;
export type Options = z.infer<typeof options>;
export type Wish = z.infer<typeof wish>;
export type Action = z.infer<typeof action>;
export type RoundEnd = z.infer<typeof roundEnd>;
export type View = z.infer<typeof view>;
export type Event = z.infer<typeof event>;
