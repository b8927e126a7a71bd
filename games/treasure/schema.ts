import { z } from "zod";
import { duration } from "../kit/duration.ts";
import { DIRECTIONS } from "../kit/grid.ts";

const MAX_SIZE = 32;

export const options = z.object({
  size: z.int().min(2).max(MAX_SIZE).default(8),
  treasures: z.int().min(0).max(MAX_SIZE ** 2 - 1).default(18),
  rooms: z.union([z.int().min(0).max(MAX_SIZE ** 2), z.literal("all")]).default(3),
  roomSize: z.int().min(1).max(8).default(4),
  visitMs: duration(50, 600_000).default(10_000),
  stepMs: duration(0, 5000).default(100),
  timeLimitMs: duration(100, 86_400_000).default(300_000),
}).superRefine(({ size, treasures, rooms }, context) => {
  const cells = size * size;
  // Players need one cell without a treasure to start on, which may be a room's.
  if (treasures + (rooms === "all" ? 1 : Math.max(rooms, 1)) > cells) {
    context.addIssue({ code: "custom", message: "map_too_small", params: { size, cells } });
  } else if (treasures === 0 && rooms === 0) {
    context.addIssue({ code: "custom", message: "nothing_to_find" });
  }
});

export const action = z.discriminatedUnion("type", [
  z.object({ type: z.literal("step"), dir: z.enum(DIRECTIONS) }),
  z.object({ type: z.literal("enter") }).describe("Answered once the room has decided"),
  z.object({ type: z.literal("wait") }).describe("Joins the line at the room's door"),
  z.object({ type: z.literal("exit") }),
]);

const cell = z.object({ row: z.int(), col: z.int() });
const seatAtCell = z.object({ seat: z.int(), ...cell.shape });

const player = seatAtCell.extend({
  score: z.int(),
  inside: z.boolean().describe("In the room at `row` and `col`"),
  out: z.boolean().describe("Has left the match, and keeps the score"),
});

const treasureRoom = seatAtCell.extend({
  map: z.array(z.string().regex(/^[.T]+$/)).readonly(),
  msLeft: z.number().describe("Of the visit"),
}).describe("The inside of a room: `row` and `col` are the visitor's place on its `map`");

const room = cell.extend({
  left: z.int().describe("Treasures still in it"),
  visitor: z.int().nullable().describe("The seat inside"),
  msLeft: z.number().describe("Of the visit; 0 without one"),
  line: z.array(z.int()).readonly().describe("The seats that wait, next first"),
  map: treasureRoom.shape.map.optional().describe("For an operator only"),
});

export const view = z.object({
  map: z.array(z.string().regex(/^[.TRr]+$/)).readonly()
    .describe("`T` is a treasure, `R` a room with treasure, `r` an emptied room"),
  players: z.array(player).readonly().describe("By seat"),
  rooms: z.array(room).readonly().describe("In reading order"),
  total: z.int().describe("Treasures at the start, those in rooms included"),
  left: z.int().describe("Treasures not yet taken"),
  stepMs: z.int(),
  visitMs: z.int(),
  msLeft: z.number().describe("Of the match. Events do not bring it up to date: count it down"),
  treasureRoom: treasureRoom.optional().describe("For the visitor only"),
});

const whyExited = z.enum(["exit", "emptied", "lapsed", "dropped", "out"]);
const whyUnqueued = z.enum(["stepped_off", "emptied", "dropped", "out"]);

/** `row` and `col` are a cell of the main map, also for what happens in a room. */
export const event = z.discriminatedUnion("type", [
  seatAtCell.extend({ type: z.literal("joined") }),
  seatAtCell.extend({ type: z.literal("moved") }),
  seatAtCell.extend({ type: z.literal("took"), inside: z.boolean(), score: z.int() })
    .describe("One treasure, from this cell or from inside its room; `score` is the new score"),
  seatAtCell.extend({ type: z.literal("queued") }),
  seatAtCell.extend({ type: z.literal("unqueued"), why: whyUnqueued })
    .describe("Left the line without entering"),
  seatAtCell.extend({ type: z.literal("entered"), msLeft: z.number() }),
  seatAtCell.extend({ type: z.literal("exited"), why: whyExited }),
  z.object({ type: z.literal("out"), seat: z.int() }),
  z.object({ type: z.literal("inside"), treasureRoom })
    .describe("To the visitor alone, on entering and after each step"),
]);

export type Options = z.infer<typeof options>;
export type Action = z.infer<typeof action>;
export type Player = z.infer<typeof player>;
export type RoomOnMap = z.infer<typeof room>;
export type TreasureRoom = z.infer<typeof treasureRoom>;
export type WhyExited = z.infer<typeof whyExited>;
export type WhyUnqueued = z.infer<typeof whyUnqueued>;
export type View = z.infer<typeof view>;
export type Event = z.infer<typeof event>;
