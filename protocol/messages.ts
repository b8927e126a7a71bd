/** What the server sends. */
import { z } from "zod";
import * as news from "./news.ts";
import * as records from "./records.ts";
import { requestId } from "./fields.ts";
import type { SeatListing } from "./records.ts";
import type { Reply, RequestId, RequestType } from "./requests.ts";
import { entry, type TournamentEntry } from "./tournaments.ts";

export type { Reply };

/** Everything but `ok`, by its `type`. */
export const PUSHES = {
  error: z.object({
    type: z.literal("error"),
    id: requestId.optional(),
    code: z.string(),
    message: z.string(),
  }).describe("A request was refused and changed nothing, or the connection is turned away."),
  state: z.object({
    type: z.literal("state"),
    state: records.roomState,
    chat: z.array(records.chatLine).readonly().optional().describe("On entering: the latest lines"),
  })
    .describe(
      "Sent on entering a room or resuming, and when its status, its pause or your seat changes.",
    ),
  update: z.object({
    type: z.literal("update"),
    room: z.string(),
    seq: z.int().describe("One more than the room's last, or `inputs` more"),
    inputs: z.int().optional().describe("With `lean`: how many it stands for, if more than one"),
    view: z.unknown().optional(),
    change: z.record(z.string(), z.unknown()).readonly().optional()
      .describe("With `lean`, in place of `view`: how that has changed"),
    events: z.array(z.unknown()).readonly().optional(),
    players: z.array(records.seatedPlayer).readonly().optional().describe("When they changed"),
    turn: z.int().nullable().optional().describe("When it changed. Null: it is nobody's"),
    turns: z.array(z.int()).readonly().nullable().optional().describe("When they changed"),
    host: z.int().nullable().optional().describe("When it changed"),
    abortable: z.boolean().optional().describe("When it changed"),
    takenBack: records.move.shape.takenBack,
    clocks: records.clocks.optional().describe("While a turn has a clock"),
  }).describe("Sent to everyone in the room for each accepted input, ahead of its `ok`."),
  turn: z.object({
    type: z.literal("turn"),
    room: z.string(),
    match: z.string(),
    seq: z.int(),
    view: z.unknown(),
    legal: z.array(z.unknown()).readonly().optional()
      .describe("The actions that the rules allow, unless there are over 1,000"),
    msLeft: z.number().optional().describe("Of the turn, if it has a clock"),
  }).describe("With `turns`: your seat may act. Answer each with one `act`."),
  chat: z.object({
    type: z.literal("chat"),
    from: z.string(),
    text: z.string(),
    room: z.string().optional().describe("Absent in the lobby"),
    line: records.chatLine.shape.line.optional(),
  }).describe("Someone spoke. The speaker gets it too."),
  whisper: news.whisper,
  invitation: news.invitation,
  result: news.missedResult,
  notice: news.notice,
  read: z.object({ type: z.literal("read"), item: z.int() })
    .describe("A piece of news is unread no longer, whichever device has read it."),
  seat: records.seatListing.partial().extend({
    type: z.literal("seat"),
    room: z.string(),
    gone: z.literal(true).optional().describe("The seat is no more. Only `room` comes with it"),
  }).describe(
    "An item of `seats`, for each room but the one in view: at sign-in, and when it changes.",
  ),
  entry: entry.partial().extend({
    type: z.literal("entry"),
    tournament: z.string(),
    gone: z.literal(true).optional().describe(
      "The entry is no more. Only `tournament` comes with it",
    ),
  }).describe("How the player stands in a tournament: at sign-in, and when that changes."),
  account: z.object({ type: z.literal("account"), name: z.string(), registered: z.boolean() })
    .describe("The player's name or registration has changed, on this device or another."),
};

/** @internal Keeps the schemas out of the library's reference. */
type Push<Type extends keyof typeof PUSHES> = z.infer<typeof PUSHES[Type]>;

export type Ok<Type extends RequestType = RequestType> =
  & { type: "ok"; id: RequestId }
  & Reply<Type>;
export type ErrorMessage = Push<"error">;
export type StateMessage = Push<"state">;
export type Turn = Push<"turn">;
export type Update = Push<"update">;
/** A line of chat: `from`, `text`, and outside the lobby its `room`. */
export type Chat = Push<"chat">;
/** Something that a player should know: a `code`, and a `message` in their language. */
export type Notice = Push<"notice">;
/** What one player has told another in private. */
export type Whisper = Push<"whisper">;
/** A challenge: who it is `from`, and the `room` to `join` or `decline`. */
export type Invitation = Push<"invitation">;
/** How a match ended while its player was not looking. */
export type MissedResult = Push<"result">;
/** A piece of a player's news, as `news` lists it. */
export type NewsItem = Reply<"news">["items"][number];
/** How one of a player's seats stands now, or that it is gone. */
export type SeatChange = { type: "seat" } & (SeatListing | { room: string; gone: true });
/** How a player stands in a tournament now, or that their entry is gone. */
export type EntryChange =
  & { type: "entry" }
  & (TournamentEntry | { tournament: string; gone: true });
export type ServerMessage =
  | Ok
  | SeatChange
  | EntryChange
  | Push<Exclude<keyof typeof PUSHES, "seat" | "entry">>;
