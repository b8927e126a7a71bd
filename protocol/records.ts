/** The things that the server's messages are made of. */
import { z } from "zod";
import type * as schemas from "./records.ts";

export const botLevel = z.enum(["easy", "normal", "hard"]);
const seat = z.int();
const version = z.int().optional().describe("Of the game's rules, which an older match keeps");
const anyFields = z.record(z.string(), z.unknown());
const date = z.int().describe("Milliseconds since 1970");

export const roomStatus = z.enum(["waiting", "playing", "over"]);

export const result = z.object({
  winners: z.array(seat).readonly().describe("Empty in a draw"),
  reason: z.string(),
  ranking: z.array(z.object({ seat, place: z.int(), score: z.number() })).readonly().optional(),
  scores: z.array(z.number()).readonly().optional().describe("By seat"),
});

export const seatedPlayer = z.object({
  seat,
  name: z.string(),
  connected: z.boolean(),
  holdMsLeft: z.int().optional().describe("How long a match still waits for a player who dropped"),
  bot: botLevel.optional(),
  registered: z.literal(true).optional().describe("Is an account, and so can be rated"),
  rating: z.int().optional().describe("An account's, on sitting down or when the match began"),
  wish: anyFields.optional().describe("While the room waits, in a game that shows wishes"),
  ready: z.literal(true).optional(),
  out: z.literal(true).optional().describe("Has given this match up"),
  left: z.literal(true).optional().describe("Has left the room"),
  rematch: z.literal(true).optional().describe("Has asked for a rematch"),
  draw: z.literal(true).optional().describe("Offers a draw"),
  takeback: z.literal(true).optional().describe("Asks to take its last move back"),
});

export const clocks = z.object({
  turn: seat.optional().describe("Whose turn it is. Of several: yours, or else the first"),
  turnMsLeft: z.int().optional().describe("With a turn clock. Of several: yours, or the least"),
  banksMs: z.array(z.int()).readonly().optional().describe("With a chess clock: each seat's time"),
});

export const roomState = z.object({
  room: z.string(),
  game: z.string(),
  version,
  match: z.string().optional().describe("Its id, once started"),
  seq: z.int(),
  status: roomStatus,
  paused: z.boolean().describe("The match waits for its players after a restart"),
  seat: seat.nullable().describe("Null for a spectator"),
  players: z.array(seatedPlayer).readonly(),
  view: z.unknown().describe("The game's view; null while waiting"),
  result: result.optional(),
  legal: z.array(z.unknown()).readonly().optional()
    .describe(
      "In `look`, for a turn-based game with a small board, or a game with no bot of its own",
    ),
  ...clocks.shape,
  turns: z.array(seat).readonly().optional().describe(
    "All who are on turn, if the game gives a list",
  ),
  secretTurn: z.literal(true).optional().describe("`turn` is only ever your own seat"),
  startsInMs: z.int().optional().describe("What is left of the option `countInMs`"),
  abortable: z.literal(true).optional().describe(
    "Someone has yet to move, so `abort` would end it",
  ),
  takebacks: z.literal(true).optional().describe("The match allows `takeback`"),
  options: anyFields.describe("All but `seed`"),
  seats: z.object({
    min: z.int(),
    max: z.int(),
    needsReady: z.boolean(),
    dropIn: z.literal(true).optional().describe("Players come and go while the match runs"),
  }),
  host: seat.nullable().describe("Who may `start` and `kick`"),
  screen: z.literal(true).optional().describe("A shared screen hosts the room, with no seat"),
  role: z.enum(["host", "next"]).optional().describe("You host that screen, or wait for a seat"),
  next: z.array(z.string()).readonly().optional().describe("Those who wait for a seat, in order"),
  private: z.boolean(),
  seeded: z.boolean().describe("Made with the option `seed`, and so unrated"),
  tournament: z.literal(true).optional().describe(
    "Its seats are a tournament's, and it has no rematch",
  ),
  fixture: z.object({
    tournament: z.string(),
    round: z.int(),
    players: z.array(z.string()).readonly().describe("Names, by seat, whether seated yet or not"),
  }).optional().describe("Which of a tournament's matches it is"),
  keep: z.literal(true).optional().describe("This and the next three are as given to `create`"),
  slow: z.literal(true).optional(),
  rated: z.literal(false).optional(),
  for: z.array(z.string()).readonly().optional(),
});

export const gameInfo = z.object({
  game: z.string(),
  name: z.string(),
  summary: z.string(),
  rules: z.string(),
  moves: z.string().describe("What to type in a terminal"),
  seats: z.object({ min: z.int(), max: z.int() }),
  options: z.array(z.object({
    name: z.string(),
    description: z.string(),
    range: z.string(),
    labels: z.record(z.string(), z.string()).optional().describe("The wording of its named values"),
    default: z.unknown().optional(),
    schema: anyFields.describe("JSON Schema"),
  })),
  presets: z.record(z.string(), anyFields),
  clocked: anyFields.optional().describe("The options that a chess clock or a slow pace needs"),
  presetLabels: z.record(z.string(), z.string()).optional().describe("The wording of the presets"),
  wishes: z.array(z.object({
    name: z.string(),
    label: z.string(),
    choices: z.array(z.object({ value: z.unknown(), label: z.string() })),
  })).optional().describe("The fields of `wish` whose values can be listed"),
  openWishes: z.boolean().optional().describe("A waiting room shows each seat's wish"),
  keys: z.array(z.object({ key: z.string(), action: z.unknown(), label: z.string() })).optional()
    .describe("Keys that act at once: a character, or `up`, `down`, `left` or `right`"),
  reasons: z.record(z.string(), z.string()).describe(
    "The wording of the game's own results, by code",
  ),
});

const listedFixture = z.object({ tournament: z.string(), round: z.int() }).optional()
  .describe("Which tournament's match it is");

export const roomListing = z.object({
  room: z.string(),
  game: z.string(),
  status: roomStatus,
  players: z.array(z.string()).describe("Names"),
  seats: z.int().describe("How many it can seat"),
  open: z.boolean().describe("It can be joined"),
  seeded: z.boolean(),
  slow: z.literal(true).optional(),
  clock: z.record(z.string(), z.int()).optional()
    .describe("Its options `turnMs`, `bankMs` and `incrementMs`, unless they are the usual ones"),
  fixture: listedFixture,
});

export const seatListing = z.object({
  room: z.string(),
  game: z.string(),
  status: roomStatus,
  yourTurn: z.boolean(),
  turnMsLeft: z.int().optional().describe(
    "With a turn clock, whoever's turn it is, unless that is secret",
  ),
  paused: z.literal(true).optional().describe("Its clock stands still"),
  holdMsLeft: z.int().optional().describe("In a running match: how long the seat waits for you"),
  slow: z.literal(true).optional().describe("A slow game"),
  others: z.array(z.string()).describe("The names in the other seats"),
  fixture: listedFixture,
});

export const chatLine = z.object({
  from: z.string(),
  text: z.string(),
  line: z.int().describe("Counts the room's lines from 1"),
});

export const move = z.object({
  seq: z.int(),
  events: z.array(z.unknown()).readonly(),
  takenBack: z.int().optional().describe("A takeback: the moves from this `seq` on are undone"),
  lines: z.array(z.string()).readonly().optional().describe("With `text`: the events in words"),
});

/** What a room's creator has asked for. */
export const terms = roomState.pick({ options: true, keep: true, slow: true, rated: true });

/** A room, for someone who has yet to sit down. */
export const roomPreview = roomListing.extend({
  seated: z.array(seatedPlayer.pick({ name: true, bot: true, registered: true, rating: true })),
  ...terms.shape,
  for: roomState.shape.for,
  screen: roomState.shape.screen,
});

export const deviceListing = z.object({
  device: z.string().describe("What `end_devices` takes"),
  label: z.string().optional().describe("Its browser, its SSH key, or the way that it came in"),
  signedInAt: date,
  current: z.boolean().describe("This connection's"),
  connections: z.array(z.object({ transport: z.string(), address: z.string() })),
});

export const playerListing = z.object({
  name: z.string(),
  registered: z.boolean(),
  room: z.string().nullable().describe("Null in the lobby or a private room"),
  ratings: z.record(z.string(), z.int()).describe("By game, where it has had a rated match"),
  fixture: listedFixture,
});

export const rating = z.object({
  name: z.string(),
  game: z.string(),
  rating: z.int().describe("A cautious estimate of skill; 1000 at first"),
  mu: z.number(),
  sigma: z.number(),
  matches: z.int(),
  wins: z.int(),
});

export const matchListing = z.object({
  match: z.string(),
  room: z.string().describe("Empty for players if the room was private"),
  game: z.string(),
  version,
  players: z.array(z.object({ seat, name: z.string(), bot: botLevel.optional() })).readonly(),
  result,
  rated: z.boolean(),
  startedAt: date,
  endedAt: date,
});

export const replayFrame = matchListing.extend({
  options: anyFields,
  seed: z.string().optional().describe("Players get it unless the game keeps secrets past its end"),
  step: z.int(),
  steps: z.int().describe("The last step"),
  at: z.int().describe("Milliseconds of play"),
  view: z.unknown().describe("A spectator's, and what more the game shows in a replay"),
  events: z.array(z.unknown()).readonly().describe("Of the input that led here"),
  takenBackBy: z.int().optional().describe("That input was this seat's takeback"),
});

export type RoomStatus = z.infer<typeof roomStatus>;

/** @internal Keeps the schemas out of the library's reference. */
type Parsed<Name extends keyof typeof schemas> = z.infer<typeof schemas[Name]>;

/** Who has a seat, and how things stand with them. */
export type SeatedPlayer = Parsed<"seatedPlayer">;
/** A room as one viewer sees it. */
export type State<View = unknown> = Omit<Parsed<"roomState">, "view"> & { view: View | null };
/** A game that a server hosts, with its rules and options. */
export type GameInfo = Parsed<"gameInfo">;
/** A room, as `rooms` lists it. */
export type RoomListing = Parsed<"roomListing">;
/** One of a player's own seats, as `seats` lists it. */
export type SeatListing = Parsed<"seatListing">;
/** A line of a room's chat. */
export type ChatLine = Parsed<"chatLine">;
/** What a viewer was told of one input of a match. */
export type PastMove = Parsed<"move">;
/** One of an account's sign-ins, as `devices` lists it. */
export type DeviceListing = Parsed<"deviceListing">;
/** A player, as `who` lists them. */
export type PlayerListing = Parsed<"playerListing">;
/** An account's rating in one game. */
export type Rating = Parsed<"rating">;
/** A finished match, as `history` lists it. */
export type MatchListing = Parsed<"matchListing">;
/** A finished match after some of its inputs. */
export type ReplayFrame = Parsed<"replayFrame">;

/** Part of a list. */
export interface Page<Item> {
  /** In the list's order. */
  readonly items: Item[];
  /** The cursor of the rest, or null at the end. */
  readonly next: string | null;
}

export const refusedRequest = z.object({
  time: z.number().describe("Milliseconds since 1970"),
  code: z.string(),
  message: z.string(),
  room: z.string().optional().describe("Where the player was"),
});
export type RefusedRequest = z.infer<typeof refusedRequest>;

/** Which part of a list to give. */
export interface PageQuery {
  readonly limit: number;
  readonly cursor?: string | null;
}
