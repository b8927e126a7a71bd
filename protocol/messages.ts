/** What the server sends. */
import { z } from "zod";
import * as records from "./records.ts";
import { type RequestId, requestId, type RequestType } from "./requests.ts";

const nothing = z.object({});
const seated = z.object({ room: z.string(), seat: z.int() });
const lines = z.array(z.string()).readonly().optional().describe("With `text`");
const returned = z.object({
  name: z.string(),
  token: z.string(),
  registered: z.boolean(),
  room: z.string().optional(),
  seat: z.int().optional(),
  n: z.int().optional().describe("The last `n` played in this match"),
});

function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}

/** What `ok` adds, by the request's `type`. */
export const REPLIES = {
  hello: z.object({ name: z.string(), token: z.string() }),
  resume: returned,
  login: returned,
  register: nothing,
  password: nothing,
  unregister: nothing,
  lang: nothing,
  quit: nothing,
  create: seated,
  join: seated,
  play: seated,
  watch: z.object({ room: z.string() }),
  bot: z.object({ seat: z.int() }),
  act: z.object({ seq: z.int() }),
  look: z.object({
    state: records.roomState,
    lines,
    moves: z.array(z.string()).readonly().optional().describe("With `text`: `legal`, as typed"),
  }),
  say: nothing,
  ready: nothing,
  start: nothing,
  resign: nothing,
  rematch: nothing,
  leave: nothing,
  ping: nothing,
  games: pageOf(records.gameInfo),
  rooms: pageOf(records.roomListing),
  who: pageOf(records.playerListing),
  top: pageOf(records.rating),
  profile: z.object({
    name: z.string(),
    registered: z.boolean(),
    ratings: z.array(records.rating),
  }),
  history: pageOf(records.matchListing),
  replay: records.replayFrame.extend({ lines }),
} satisfies Record<RequestType, z.ZodObject>;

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
  }).describe("Sent to everyone in the room for each accepted input, ahead of its `ok`."),
  chat: z.object({
    type: z.literal("chat"),
    from: z.string(),
    text: z.string(),
    room: z.string().optional().describe("Absent in the lobby"),
  }).describe("Someone spoke. The speaker gets it too."),
  notice: z.object({ type: z.literal("notice"), code: z.string(), message: z.string() })
    .describe("Something that the player should know."),
};

/** @internal Keeps the schemas out of the library's reference. */
type ReplyOf<Type extends RequestType> = z.infer<typeof REPLIES[Type]>;
/** @internal */
type Push<Type extends keyof typeof PUSHES> = z.infer<typeof PUSHES[Type]>;

/** What `ok` adds, for a request of this type. */
export type Reply<Type extends RequestType = RequestType> = ReplyOf<Type>;
export type Ok<Type extends RequestType = RequestType> =
  & { type: "ok"; id: RequestId }
  & Reply<Type>;
export type ErrorMessage = Push<"error">;
export type StateMessage = Push<"state">;
export type Update = Push<"update">;
/** A line of chat: `from`, `text`, and outside the lobby its `room`. */
export type Chat = Push<"chat">;
/** Something that a player should know: a `code`, and a `message` in their language. */
export type Notice = Push<"notice">;
export type ServerMessage = Ok | ErrorMessage | StateMessage | Update | Chat | Notice;
