import { z } from "zod";

const cell = z.object({ row: z.int(), col: z.int() });
const rules = z.enum(["standard", "traditional"]);
const bySeat = z.array(z.int()).length(2).readonly();

export const options = z.object({ rules: rules.default("standard") });

export const action = z.discriminatedUnion("type", [
  z.object({ type: z.literal("place"), ...cell.shape }),
  z.object({ type: z.literal("move"), from: cell, to: cell }),
  z.object({ type: z.literal("capture"), ...cell.shape }),
]);

export const view = z.object({
  board: z.array(z.string().regex(/^[12.]{6}$/)).length(5).readonly()
    .describe("`1` is a piece of seat 0, and `2` one of seat 1"),
  turn: z.int().nullable(),
  phase: z.enum(["place", "move", "capture"]),
  hand: bySeat.describe("Pieces still to place, by seat"),
  pieces: bySeat.describe("Pieces on the board, by seat"),
  rules,
  quietMoves: z.int().describe("Moves since the last capture; 100 draw the match"),
  last: z.object({
    seat: z.int(),
    from: cell.nullable().describe("Null for a placement"),
    to: cell,
    captured: cell.nullable(),
  }).nullable().describe("The latest placement or move, and what it took"),
});

export const event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("placed"), seat: z.int(), ...cell.shape }),
  z.object({ type: z.literal("moved"), seat: z.int(), from: cell, to: cell, trio: z.boolean() })
    .describe("After a trio the same seat captures"),
  z.object({ type: z.literal("captured"), seat: z.int(), ...cell.shape })
    .describe("`seat` took the enemy piece on this point"),
  z.object({ type: z.literal("forfeited"), seat: z.int(), pieces: z.int() })
    .describe("This seat had no legal point, and lost the pieces in its hand"),
  z.object({ type: z.literal("placingEnded") }),
]);

export type Rules = z.infer<typeof rules>;
export type Options = z.infer<typeof options>;
export type Action = z.infer<typeof action>;
export type View = z.infer<typeof view>;
export type Event = z.infer<typeof event>;
