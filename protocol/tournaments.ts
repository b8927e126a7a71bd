/** Tournaments, as players and operators are shown them. */
import { z } from "zod";
import { botLevel, roomState, roomStatus } from "./records.ts";
import type * as schemas from "./tournaments.ts";

export const format = z.enum(["round_robin", "swiss", "knockout", "heats"]);
export const tieBreak = z.enum(["sonneborn_berger", "buchholz", "wins", "outplaced", "score"]);

export const listing = z.object({
  name: z.string(),
  game: z.string(),
  format,
  status: roomStatus,
  open: z.boolean().describe("Anyone may enrol until it starts"),
  players: z.array(z.string()).readonly().describe("Names, in seeding order"),
  round: z.int().describe("The first that is not finished, or the last; 0 before the start"),
  rounds: z.int(),
  played: z.int().describe("Pairings that have a result"),
  paired: z.int().describe("Pairings made so far"),
  gamesPerPair: z.int(),
  noShowMs: z.int(),
  tieBreaks: z.array(tieBreak).readonly().describe("What parts equal points, in order"),
  createdAt: z.int(),
});

export const standing = z.object({
  place: z.int().describe("Shared by those whom no tie-break parts"),
  name: z.string(),
  points: z.number().describe("1 for a win, ½ for a draw"),
  won: z.int().describe("With byes that score, and opponents' forfeits"),
  drawn: z.int(),
  lost: z.int().describe("With forfeits"),
  forfeited: z.int(),
  byes: z.int().describe("Games given for want of an opponent"),
  tieBreaks: z.array(z.number()).readonly().describe("In the order of the tournament's own"),
  enrolled: z.boolean(),
  withdrawn: z.boolean(),
  bot: botLevel.optional(),
});

export const pairing = z.object({
  number: z.int().describe("From 1"),
  round: z.int(),
  status: roomStatus,
  players: z.array(z.string()).readonly().describe("Names, by seat. One alone has a bye"),
  points: z.array(z.number()).readonly().optional().describe("Of each player, once it is over"),
  forfeited: z.array(z.string()).readonly().optional().describe("Who did not come"),
  reason: z.string().optional().describe("`bye`, `forfeit`, or how the match ended"),
  match: z.string().optional().describe("The id of its replay"),
  room: z.string().optional().describe("While it is played"),
  corrected: z.literal(true).optional().describe("An operator has set the points"),
  undecided: z.literal(true).optional()
    .describe("Its game could not finish it, and it counts once an operator sets the points"),
});

const meeting = z.object({ round: z.int(), opponents: z.array(z.string()).readonly() });

export const entry = z.object({
  tournament: z.string(),
  game: z.string(),
  status: roomStatus,
  rounds: z.int().describe("0 before the start"),
  noShowMs: z.int(),
  withdrawn: z.literal(true).optional(),
  out: z.literal(true).optional().describe("The player has lost a tie of a knockout that goes on"),
  bye: z.int().optional().describe("The present round, if the player has a bye in it"),
  next: meeting.extend({ room: z.string().optional().describe("Once it is called") }).optional()
    .describe("The match in hand, or else the first that is paired"),
  last: meeting.extend({
    points: z.number(),
    reason: z.string().describe("`forfeit`, `corrected` by an operator, or how the match ended"),
    undecided: pairing.shape.undecided,
  }).optional().describe("The player's latest result"),
  final: z.object({
    place: z.int(),
    of: z.int(),
    points: z.number(),
    winners: z.array(z.string()).readonly().describe("Up to 8 who have the first place"),
  }).optional().describe("Once it is over"),
});

/** Beside the standings, all that a page draws. */
export const overview = z.object({
  tournament: listing,
  items: z.array(standing).readonly().describe("Best first"),
  pairings: z.array(pairing).readonly()
    .describe(
      "All of them, or in a tournament of over 600 the first 50 that are being played or undecided",
    ),
  boards: z.array(roomState).readonly().describe("With `boards`: up to 6 running matches"),
});

export type Format = z.infer<typeof format>;
export type TieBreak = z.infer<typeof tieBreak>;

/** @internal Keeps the schemas out of the library's reference. */
type Parsed<Name extends keyof typeof schemas> = z.infer<typeof schemas[Name]>;

/** A tournament, as `tournaments` lists it. */
export type TournamentListing = Parsed<"listing">;
/** One player's line in a tournament's standings. */
export type TournamentStanding = Parsed<"standing">;
/** One match of a tournament: due, being played, or over. */
export type TournamentPairing = Parsed<"pairing">;
/** A tournament with its standings and pairings. */
export type TournamentOverview = Parsed<"overview">;
/** How a player stands in a tournament that they have enrolled in. */
export type TournamentEntry = Parsed<"entry">;
