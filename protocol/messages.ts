/** What the server sends. */
import { z } from "zod";
import { requestId } from "./fields.ts";
import * as records from "./records.ts";
import type { Reply, RequestId, RequestType } from "./requests.ts";

export type { Reply };

/** Everything but `ok`, by its `type`. */
export const PUSHES = {
  error: z.object({
    type: z.literal("error"),
    id: requestId.optional(),
    code: z.string(),
    message: z.string(),
  }).describe("A request was refused and changed nothing, or the connection is turned away."),
  state: z.object({ type: z.literal("state"), state: records.roomState })
    .describe(
      "Sent on entering a room or resuming, and when its status, its pause or your seat changes.",
    ),
  update: z.object({
    type: z.literal("update"),
    room: z.string(),
    seq: z.int().describe("One more than the room's last"),
    view: z.unknown().optional(),
    events: z.array(z.unknown()).readonly().optional(),
    players: z.array(records.seatedPlayer).readonly().optional().describe("When they changed"),
    clocks: records.clocks.optional().describe("With a chess clock, and in a slow room"),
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
  }).describe("Someone spoke. The speaker gets it too."),
  whisper: z.object({ type: z.literal("whisper"), from: z.string(), text: z.string() })
    .describe("Someone has used `tell`, now or while you were away."),
  invitation: z.object({
    type: z.literal("invitation"),
    from: z.string(),
    room: z.string(),
    game: z.string(),
  }).describe("A challenge, sent to each connection while it stands. Answer `join` or `decline`."),
  result: z.object({
    type: z.literal("result"),
    room: z.string(),
    game: z.string(),
    match: z.string(),
    seat: z.int(),
    result: records.result,
    names: z.array(z.string()).describe("By seat"),
  }).describe("Sent once, for a match of yours that ended while you were not looking."),
  notice: z.object({ type: z.literal("notice"), code: z.string(), message: z.string() })
    .describe("Something that the player should know."),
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
/** What is for a player wherever they are. */
export type PersonalMessage = Whisper | Invitation | MissedResult;
export type ServerMessage =
  | PersonalMessage
  | Ok
  | ErrorMessage
  | StateMessage
  | Update
  | Turn
  | Chat
  | Notice;
