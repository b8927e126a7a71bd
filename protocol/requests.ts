/**
 * The one table of requests. Parsing, dispatch, admission, the SDK's retries and the reference all
 * read it. Shapes are functions of the fields, so that a browser can load it without zod.
 */
import type { z } from "zod";
import type * as Fields from "./fields.ts";

type Shape<Built> = (fields: typeof Fields) => Built;
type Needs = "nothing" | "name" | "room" | "seat";
type None = Record<never, never>;

export interface RequestRow<Need = Needs, Asked = z.ZodRawShape, Added = z.ZodRawShape> {
  readonly about: string;
  /** Each includes those before it. A request that needs a room or a seat is the room's to decide. */
  readonly needs: Need;
  readonly fields?: Shape<Asked>;
  /** What its `ok` adds. */
  readonly reply?: Shape<Added>;
  /** It writes outside the journal, searches, or has a long answer, and so waits for admission. */
  readonly costly?: true;
  /** It does no harm when it arrives twice. */
  readonly repeatable?: true;
}

function request<Need extends Needs, Asked = None, Added = None>(
  row: RequestRow<Need, Asked, Added>,
): RequestRow<Need, Asked, Added> {
  return row;
}

const COSTLY_REPEATABLE = { costly: true, repeatable: true } as const;

/** A request for one page of a list. */
function list<Item extends z.ZodType>(
  about: string,
  item: Shape<Item>,
): RequestRow<"name", Pick<typeof Fields, "cursor">, ReturnType<typeof Fields.pageOf<Item>>> {
  return {
    about,
    needs: "name",
    fields: (f) => ({ cursor: f.cursor }),
    reply: (f) => f.pageOf(item(f)),
    ...COSTLY_REPEATABLE,
  };
}

/** Every request, by its `type`. */
export const REQUESTS = {
  hello: request({
    about: "Takes a name, as a guest.",
    needs: "nothing",
    fields: (f) => ({
      name: f.text,
      tried: f.text.optional()
        .describe("An account whose password was just asked for. That is refused as a name"),
      ...f.preferences,
    }),
    reply: (f) => ({ name: f.text, token: f.text }),
    costly: true,
  }),
  resume: request({
    about: "Returns to a name, and to its seat if it has one.",
    needs: "nothing",
    fields: (f) => ({ token: f.text, ...f.returning }),
    reply: (f) => f.returned,
    costly: true,
  }),
  login: request({
    about:
      "Signs in to an account, with a new token in place of the old, or with `share` beside it.",
    needs: "nothing",
    fields: (f) => ({ name: f.text, password: f.text, ...f.returning }),
    reply: (f) => f.returned,
    costly: true,
  }),
  ssh_login: request({
    about:
      "Over SSH: signs in by the connection's key. `bad_credentials` means that the name is an " +
      "account that does not know the key.",
    needs: "nothing",
    fields: (f) => ({ name: f.text }),
    reply: (f) => f.returned,
    costly: true,
  }),
  ssh_key: request({
    about: "Over SSH: has the connection's key sign this account in from now on, or no longer.",
    needs: "name",
    fields: (f) => ({
      remember: f.z.boolean(),
      password: f.text.optional().describe("To remember, unless this connection has given it"),
    }),
    reply: (f) => ({ token: f.newToken }),
    ...COSTLY_REPEATABLE,
  }),
  authenticate: request({
    about: "Signs in as a user of the app that this server is part of, by a token of that app's.",
    needs: "nothing",
    fields: (f) => ({ token: f.text, ...f.returning }),
    reply: (f) => f.returned,
    costly: true,
  }),
  reauthenticate: request({
    about: "Renews the session of an app's user by a fresh token, without leaving the room.",
    needs: "name",
    fields: (f) => ({ token: f.text }),
    ...COSTLY_REPEATABLE,
  }),
  register: request({
    about: "Turns this guest into an account.",
    needs: "name",
    fields: (f) => ({ password: f.text }),
  }),
  password: request({
    about: "Changes the account's password, and ends its other tokens and its keys.",
    needs: "name",
    fields: (f) => ({ old: f.text, password: f.text }),
    reply: (f) => ({ token: f.newToken }),
  }),
  unregister: request({
    about: "Deletes the account and its ratings; a guest remains.",
    needs: "name",
    fields: (f) => ({ password: f.text }),
  }),
  devices: request({
    about: "Lists where this player is signed in, the newest first.",
    needs: "name",
    reply: (f) => ({ items: f.z.array(f.records.deviceListing) }),
    ...COSTLY_REPEATABLE,
  }),
  end_devices: request({
    about: "Ends one device's tokens and key, or else all others', and renews this one's token.",
    needs: "name",
    fields: (f) => ({ device: f.text.optional() }),
    reply: (f) => ({ token: f.newToken }),
    costly: true,
  }),
  stay: request({
    about: "Says whether this token is kept. If not, it ends within 30 minutes of its last use.",
    needs: "name",
    fields: (f) => ({ stay: f.z.boolean() }),
    ...COSTLY_REPEATABLE,
  }),
  lang: request({
    about: "Changes the language of messages.",
    needs: "nothing",
    fields: (f) => ({ lang: f.language }),
    ...COSTLY_REPEATABLE,
  }),
  quit: request({
    about:
      "Gives up the token and closes the connection. The seat goes too, unless an account has it in a slow game or on another device.",
    needs: "nothing",
  }),
  create: request({
    about: "Opens a room and sits down in it, or with `screen` hosts it.",
    needs: "name",
    fields: (f) => f.newRoom,
    reply: (f) => f.placed,
    costly: true,
  }),
  challenge: request({
    about: "Opens a kept, private room for one player, sits down in it, and invites them.",
    needs: "name",
    fields: (f) => ({ name: f.text, ...f.newRoom }),
    reply: (f) => ({ ...f.seated, ...f.reached }),
    costly: true,
  }),
  decline: request({
    about:
      "Turns down an invitation to a room, or the other player's offers in it. Their maker is told.",
    needs: "name",
    fields: (f) => ({ room: f.text }),
    costly: true,
  }),
  park: request({
    about: "Returns to the lobby, keeping the seat, to which `join` returns. Any hold begins.",
    needs: "name",
  }),
  seats: list(
    "Lists this player's seats, those whose turn it is first.",
    (f) => f.records.seatListing,
  ),
  join: request({
    about: "Sits down in a room.",
    needs: "name",
    fields: (f) => ({
      room: f.text,
      wish: f.wish,
      wait: f.flag("True: before a shared screen with no free seat, wait in line"),
    }),
    reply: (f) => ({ ...f.placed, n: f.returned.n }),
  }),
  play: request({
    about: "Sits down in a quick match, opening one if none fits.",
    needs: "name",
    fields: (f) => ({ game: f.text, preset: f.text.optional(), wish: f.wish }),
    reply: (f) => f.seated,
    costly: true,
  }),
  peek: request({
    about:
      "Says whose a room is and what it is for, as an invitation's link does before it asks for a name.",
    needs: "nothing",
    fields: (f) => ({ room: f.text }),
    reply: (f) => f.records.roomPreview.shape,
    ...COSTLY_REPEATABLE,
  }),
  watch: request({
    about: "Enters a room as a spectator.",
    needs: "name",
    fields: (f) => ({
      room: f.text.optional(),
      name: f.text.optional().describe(
        "A player in a public room, if `room` is left out or names none",
      ),
    }),
    reply: (f) => ({ room: f.text }),
    costly: true,
  }),
  bot: request({
    about: "Seats a bot in this room. For its host.",
    needs: "room",
    fields: (f) => ({ level: f.records.botLevel.optional() }),
    reply: (f) => ({ seat: f.z.int() }),
  }),
  act: request({
    about: "Plays an action.",
    needs: "seat",
    fields: (f) => ({
      action: f.z.unknown().optional().describe("One of the game's actions"),
      text: f.text.optional().describe("In place of `action`: one move as typed in a terminal"),
      n: f.z.int().min(0).optional()
        .describe(
          "A rising count of own actions in this match. A repeat gets the first one's answer",
        ),
      match: f.text.optional().describe("The match that it is meant for. Any other refuses it"),
    }),
    reply: (f) => ({ seq: f.z.int() }),
  }),
  look: request({
    about: "Gets the room's state.",
    needs: "room",
    fields: (f) => ({ text: f.asText }),
    reply: (f) => ({
      state: f.records.roomState,
      lines: f.lines,
      moves: f.lines.describe("With `text`: `legal`, as typed"),
    }),
    ...COSTLY_REPEATABLE,
  }),
  say: request({
    about: "Chats in this room, or outside one in the lobby.",
    needs: "name",
    fields: (f) => ({ text: f.text }),
  }),
  recent_chat: request({
    about: "Gets the latest lines of this room's chat.",
    needs: "name",
    reply: (f) => ({ lines: f.z.array(f.records.chatLine) }),
    ...COSTLY_REPEATABLE,
  }),
  moves: request({
    about:
      "Lists this room's match so far, oldest first, as this viewer was or would have been told.",
    needs: "name",
    fields: (f) => ({
      cursor: f.cursor.describe("The `next` of the page before, or any `seq` to go on from"),
      text: f.flag("True: also put each move's events into `lines` of text"),
    }),
    reply: (f) => ({
      ...f.pageOf(f.records.move),
      match: f.text,
      seq: f.z.int().describe("How far this page reaches"),
    }),
    ...COSTLY_REPEATABLE,
  }),
  position: request({
    about: "Shows this room's match at an earlier `seq`, as this viewer saw or would have seen it.",
    needs: "name",
    fields: (f) => ({ seq: f.z.int().min(0).describe("0 is the opening"), text: f.asText }),
    reply: (f) => ({
      seq: f.z.int(),
      seat: f.z.int().nullable(),
      view: f.z.unknown(),
      names: f.z.array(f.z.string()).readonly().optional().describe(
        "By seat, where seats change hands",
      ),
      lines: f.lines,
    }),
    ...COSTLY_REPEATABLE,
  }),
  news: list(
    "Lists this player's last 200 whispers, invitations and results, newest first.",
    (f) => f.news.listed,
  ),
  read: request({
    about: "Marks a piece of news as read, or several, on every device.",
    needs: "name",
    fields: (f) => ({
      item: f.z.union(
        [f.z.int(), f.z.array(f.z.int()).min(1)],
        "expected an item or a list of them",
      ),
    }),
    ...COSTLY_REPEATABLE,
  }),
  tell: request({
    about: "Whispers to one player. It waits for an account that is away.",
    needs: "name",
    fields: (f) => ({
      name: f.text,
      text: f.text,
      unquoted: f.flag("True: the name may go on into `text`. If two players fit, nothing is sent"),
    }),
    reply: (f) => f.reached,
    costly: true,
  }),
  block: request({
    about: "Takes no more whispers, challenges or chat from a player.",
    needs: "name",
    fields: (f) => ({ name: f.text }),
    ...COSTLY_REPEATABLE,
  }),
  unblock: request({
    about: "Undoes `block`.",
    needs: "name",
    fields: (f) => ({ name: f.text }),
    ...COSTLY_REPEATABLE,
  }),
  blocks: request({
    about: "Lists the names that this player blocks.",
    needs: "name",
    reply: (f) => ({ names: f.z.array(f.text) }),
    ...COSTLY_REPEATABLE,
  }),
  wish: request({
    about: "Replaces this seat's wish, while the room waits.",
    needs: "seat",
    fields: (f) => ({ wish: f.wish }),
  }),
  ready: request({ about: "Says that this seat is ready to begin.", needs: "seat" }),
  start: request({ about: "Starts a room that is not full. For its host.", needs: "room" }),
  kick: request({
    about:
      "Frees a seat in a waiting room, and keeps its player out for ten minutes. For its host.",
    needs: "room",
    fields: (f) => ({ seat: f.z.int().min(0) }),
  }),
  resign: request({ about: "Gives the match up, and stays in the room.", needs: "seat" }),
  draw: request({
    about:
      "In a duel, offers a draw or accepts one. The offer lapses with the other player's move.",
    needs: "seat",
  }),
  takeback: request({
    about:
      "In an unrated duel of open information, asks to take one's last move back, or agrees to it.",
    needs: "seat",
  }),
  abort: request({
    about: "Ends a match in which someone has yet to move, unrated. Not in a tournament. " +
      "A shared screen's host may end an unrated match at any time.",
    needs: "room",
  }),
  rematch: request({ about: "Asks for another match in this room.", needs: "room" }),
  leave: request({ about: "Returns to the lobby, resigning a running match.", needs: "room" }),
  ping: request({
    about: "Does nothing. It is answered after every earlier request.",
    needs: "nothing",
    repeatable: true,
  }),
  access: request({
    about:
      "Tells the server's title, and who may come in: guests, only accounts, or an app's users.",
    needs: "nothing",
    reply: (f) => ({ access: f.z.enum(["open", "accounts", "app"]), title: f.text.optional() }),
    repeatable: true,
  }),
  games: request({
    about: "Lists the games.",
    needs: "nothing",
    fields: (f) => ({ cursor: f.cursor }),
    reply: (f) => f.pageOf(f.records.gameInfo),
    ...COSTLY_REPEATABLE,
  }),
  rooms: list("Lists the rooms that are not private.", (f) => f.records.roomListing),
  who: list("Lists the players who are connected.", (f) => f.records.playerListing),
  tournaments: list("Lists the tournaments, newest first.", (f) => f.tournaments.listing),
  enroll: request({
    about: "Takes part in a tournament. The server then seats the player whenever a match is due.",
    needs: "name",
    fields: (f) => ({ tournament: f.text }),
    reply: (f) => ({
      tournament: f.text,
      game: f.text,
      status: f.records.roomStatus,
      roomPrefix: f.text.describe("The name of each of its rooms begins with this"),
    }),
    ...COSTLY_REPEATABLE,
  }),
  withdraw: request({
    about: "Leaves a tournament, forfeiting the matches that are paired and have not been called.",
    needs: "name",
    fields: (f) => ({ tournament: f.text }),
    reply: (f) => ({ tournament: f.text, game: f.text, status: f.records.roomStatus }),
    costly: true,
  }),
  standings: request({
    about: "Gets a tournament's standings and pairings.",
    needs: "name",
    fields: (f) => ({ tournament: f.text, boards: f.flag("True: also some running boards") }),
    reply: (f) => ({ ...f.tournaments.overview.shape, next: f.z.null() }),
    ...COSTLY_REPEATABLE,
  }),
  top: request({
    about: "Lists a game's best-rated accounts.",
    needs: "name",
    fields: (f) => ({ game: f.text, cursor: f.cursor }),
    reply: (f) => f.pageOf(f.records.rating),
    ...COSTLY_REPEATABLE,
  }),
  profile: request({
    about: "Gets an account's ratings; one's own by default.",
    needs: "name",
    fields: (f) => ({ name: f.text.optional() }),
    reply: (f) => ({
      name: f.text,
      registered: f.z.boolean(),
      ratings: f.z.array(f.records.rating),
    }),
    ...COSTLY_REPEATABLE,
  }),
  history: request({
    about: "Lists a player's finished matches, newest first.",
    needs: "name",
    fields: (f) => ({ name: f.text.optional(), cursor: f.cursor }),
    reply: (f) => f.pageOf(f.records.matchListing),
    ...COSTLY_REPEATABLE,
  }),
  refusals: request({
    about: "Lists this player's last 100 refused requests, from any connection, newest first.",
    needs: "name",
    reply: (f) => f.pageOf(f.records.refusedRequest),
    ...COSTLY_REPEATABLE,
  }),
  replay: request({
    about: "Shows a finished match after some of its inputs.",
    needs: "name",
    fields: (f) => ({
      match: f.text,
      step: f.z.int().min(0).optional()
        .describe("0, the default, is the opening; past the end, the end"),
      text: f.asText,
    }),
    reply: (f) => ({ ...f.records.replayFrame.shape, lines: f.lines }),
    ...COSTLY_REPEATABLE,
  }),
};

/** @internal */
type Requests = typeof REQUESTS;
/** The `type` of a request. */
export type RequestType = keyof Requests;
export type RequestId = string | number;

/** The types of the requests that need one of these. */
export type Needing<Need extends Needs> = {
  [Type in RequestType]: Requests[Type]["needs"] extends Need ? Type : never;
}[RequestType];

export type ShapeOf<Type extends RequestType, Part extends "fields" | "reply"> = ReturnType<
  NonNullable<Requests[Type][Part]>
>;

type Parsed<Built> = Built extends z.ZodRawShape ? keyof Built extends never ? None
  : z.infer<z.ZodObject<Built>>
  : never;

/** @internal What every codec turns its input into. */
export type Command<Type extends RequestType = RequestType> = {
  [Each in Type]: { type: Each; id?: RequestId | undefined } & Parsed<ShapeOf<Each, "fields">>;
}[Type];

/** @internal Keeps the schemas out of the library's reference. */
type Replies = { [Type in RequestType]: Parsed<ShapeOf<Type, "reply">> };
/** What `ok` adds, for a request of this type. */
export type Reply<Type extends RequestType = RequestType> = Replies[Type];

/** Whether it is the room's to decide. */
export function isForRoom(command: Command): command is Command<Needing<"room" | "seat">> {
  const { needs } = REQUESTS[command.type];
  return needs === "room" || needs === "seat";
}
