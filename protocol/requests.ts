import { z } from "zod";
import { LANGUAGES } from "../games/contract/strings.ts";

export const requestId = z.union(
  [z.string().max(128), z.number()],
  "expected a number or a string",
);
export const botLevel = z.enum(["easy", "normal", "hard"]);

const language = z.enum(LANGUAGES);
const fields = z.record(z.string(), z.unknown());
const cursor = z.string().nullish().describe("The `next` of the page before");
const wish = fields.optional().describe("A game's wishes, such as `symbol`, or a `seat` to take");
const preferences = {
  lang: language.optional(),
  views: z.boolean().optional().describe("True: every update carries the whole view"),
};
const asText = z.boolean().optional().describe("True: also draw the board as `lines` of text");

function request<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  description: string,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type>; id: z.ZodOptional<typeof requestId> } & Shape> {
  return z.object({ type: z.literal(type), id: requestId.optional(), ...shape })
    .describe(description);
}

/** Every request, by its `type`. */
export const REQUESTS = {
  hello: request("hello", "Takes a name, as a guest.", { name: z.string(), ...preferences }),
  resume: request("resume", "Returns to a name, and to its seat if it has one.", {
    token: z.string(),
    ...preferences,
  }),
  login: request("login", "Signs in to an account, with a new token in place of the old.", {
    name: z.string(),
    password: z.string(),
    ...preferences,
  }),
  register: request("register", "Turns this guest into an account.", { password: z.string() }),
  password: request("password", "Changes the account's password.", {
    old: z.string(),
    password: z.string(),
  }),
  unregister: request("unregister", "Deletes the account and its ratings; a guest remains.", {
    password: z.string(),
  }),
  lang: request("lang", "Changes the language of messages.", { lang: language }),
  quit: request("quit", "Gives up the seat and the token, and closes the connection.", {}),
  create: request("create", "Opens a room and sits down in it.", {
    game: z.string(),
    room: z.string().optional(),
    private: z.boolean().optional().describe("True: the room is not listed"),
    preset: z.string().optional(),
    options: fields.optional(),
    wish,
  }),
  join: request("join", "Sits down in a room.", { room: z.string(), wish }),
  play: request("play", "Sits down in a quick match, opening one if none fits.", {
    game: z.string(),
    preset: z.string().optional(),
    wish,
  }),
  watch: request("watch", "Enters a room as a spectator.", { room: z.string() }),
  bot: request("bot", "Seats a bot in this room.", { level: botLevel.optional() }),
  act: request("act", "Plays an action.", {
    action: z.unknown().optional().describe("One of the game's actions"),
    text: z.string().optional().describe("In place of `action`: one move as typed in a terminal"),
    n: z.int().min(0).optional()
      .describe("A rising count of own actions in this match. One already played is not repeated"),
  }),
  look: request("look", "Gets the room's state.", { text: asText }),
  say: request("say", "Chats in this room, or outside one in the lobby.", { text: z.string() }),
  ready: request("ready", "Says that this seat is ready to begin.", {}),
  start: request("start", "Starts a room that is not full. For its host.", {}),
  resign: request("resign", "Gives the match up, and stays in the room.", {}),
  rematch: request("rematch", "Asks for another match in this room.", {}),
  leave: request("leave", "Returns to the lobby, resigning a running match.", {}),
  ping: request("ping", "Does nothing. It is answered after every earlier request.", {}),
  games: request("games", "Lists the games.", { cursor }),
  rooms: request("rooms", "Lists the rooms that are not private.", { cursor }),
  who: request("who", "Lists the players who are connected.", { cursor }),
  top: request("top", "Lists a game's best-rated accounts.", { game: z.string(), cursor }),
  profile: request("profile", "Gets an account's ratings; one's own by default.", {
    name: z.string().optional(),
  }),
  history: request("history", "Lists a player's finished matches, newest first.", {
    name: z.string().optional(),
    cursor,
  }),
  replay: request("replay", "Shows a finished match after some of its inputs.", {
    match: z.string(),
    step: z.int().min(0).optional().describe(
      "0, the default, is the opening; past the end, the end",
    ),
    text: asText,
  }),
};

/** @internal */
type Requests = typeof REQUESTS;

/** The `type` of a request. */
export type RequestType = keyof Requests;
export type RequestId = z.infer<typeof requestId>;

/** @internal What every codec turns its input into. */
export type Command<Type extends RequestType = RequestType> = z.infer<typeof REQUESTS[Type]>;
