import { z } from "zod";
import { duration } from "../kit/duration.ts";
import { DIRECTIONS } from "../kit/grid.ts";

export const options = z.object({
  fuseMs: duration(10, 60_000).default(1500),
  stepMs: duration(0, 5000).default(100),
  throwMs: duration(0, 60_000).default(500),
  timeLimitMs: duration(100, 86_400_000).default(180_000),
});

export const action = z.discriminatedUnion("type", [
  z.object({ type: z.literal("step"), dir: z.enum(DIRECTIONS) }),
  z.object({ type: z.literal("throw"), dir: z.enum(DIRECTIONS) }),
]);

const cell = z.object({ row: z.int(), col: z.int() });

const bomb = cell.extend({
  id: z.int().describe("From 1, in the order thrown"),
  seat: z.int().describe("Its thrower"),
}).describe("`row` and `col` may be off the map");

export const view = z.object({
  map: z.array(z.string().regex(/^[.#~]{10}$/)).length(10).readonly()
    .describe("`.` is ground; `#` (high ground) and `~` (water) cannot be entered"),
  players: z.array(cell.extend({
    seat: z.int(),
    hp: z.int().min(0).max(100),
    energy: z.int().min(0).describe("100 or more buys a heal"),
    reloadMs: z.number().describe("Until the next throw"),
  })).readonly().describe("By seat"),
  bombs: z.array(bomb.extend({ msLeft: z.number() })).readonly().describe("Oldest first"),
  fuseMs: z.int(),
  stepMs: z.int(),
  throwMs: z.int(),
  msLeft: z.number().describe("Of the match"),
});

export const event = z.discriminatedUnion("type", [
  cell.extend({ type: z.literal("moved"), seat: z.int() }),
  bomb.extend({ type: z.literal("thrown"), from: cell }),
  bomb.extend({
    type: z.literal("blast"),
    damage: z.array(z.int()).readonly().describe("By seat"),
    energy: z.int().describe("What the thrower gains"),
  }),
  z.object({ type: z.literal("healed"), seat: z.int(), gained: z.int(), hp: z.int() })
    .describe("The seat's energy went back to 0; `hp` is its new hp"),
]);

export type Options = z.infer<typeof options>;
export type Action = z.infer<typeof action>;
export type View = z.infer<typeof view>;
export type Event = z.infer<typeof event>;
