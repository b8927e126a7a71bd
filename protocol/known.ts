/**
 * What a client knows, as a pure function of what the server has said: `learn(known, message)`. The
 * SDK, the page, the terminal client and the text port keep this one value and only draw it. The
 * simulator holds it against the server's own state, so what they show is what is so.
 */
import { LIMITS } from "./limits.ts";
import type { Invitation, NewsItem, Ok, SeatChange, ServerMessage, Update } from "./messages.ts";
import type { ChatLine, PastMove, SeatListing, State } from "./records.ts";
import type { RequestType } from "./requests.ts";
import { byUrgency, follow, type Patch, roomAfter, seatAfter } from "./room_copy.ts";
import type { TournamentEntry } from "./tournaments.ts";

/** A longer match keeps its latest moves. */
const MOVES_KEPT = 10_000;
const READ_NEWS_KEPT = 200;

/** The requests that make a connection someone. */
export const SIGN_INS: ReadonlySet<RequestType> = new Set([
  "hello",
  "resume",
  "login",
  "ssh_login",
  "authenticate",
]);

/** Who the client is. Keep the token to `resume` after a reload. */
export interface Identity {
  /** As the server shows it. */
  readonly name: string;
  /** The secret that returns to this name and its seat. */
  readonly token: string;
  /** An account, as against a guest. */
  readonly registered: boolean;
}

export interface Moves {
  readonly items: readonly PastMove[];
  /** The moves after one `seq`, up to and with another, are yet to be fetched. */
  readonly gap: { readonly after: number; readonly upTo: number } | null;
}

/** Times are on the client's own clock. A part that a message leaves alone stays the same object. */
export interface Known {
  readonly identity: Identity | null;
  /** The room in view, with its clocks as they were at `toldAt`. */
  readonly room: State | null;
  readonly toldAt: number;
  readonly chat: readonly ChatLine[];
  /** Of the room's match. They are kept once `moves` has been asked for. */
  readonly moves: Moves | null;
  /** The player's seats in other rooms. */
  readonly seats: readonly { readonly listing: SeatListing; readonly toldAt: number }[];
  /** How the player stands in each of their tournaments. */
  readonly entries: readonly TournamentEntry[];
  /** Oldest first: all that is unread, and what has been read lately or fetched with `news`. */
  readonly news: readonly NewsItem[];
}

const NO_ROOM = { room: null, chat: [], moves: null } as const;

export const NOTHING_KNOWN: Known = {
  identity: null,
  ...NO_ROOM,
  toldAt: 0,
  seats: [],
  entries: [],
  news: [],
};

export interface Circumstances {
  readonly now: number;
  /** The request that the message answers, if it is an `ok`. */
  readonly asked?: { readonly type: RequestType; readonly cursor?: string | null };
  /** Of the game in view. */
  readonly patch?: Patch;
}

export function learn(
  known: Known,
  message: ServerMessage,
  { now, asked, patch }: Circumstances,
): Known {
  switch (message.type) {
    case "update":
      return updated(known, message, now, patch);
    case "state":
      return shown(known, message.state, now, message.chat);
    case "chat": {
      const { from, text, line } = message;
      if (!line || message.room !== known.room?.room || line <= (known.chat.at(-1)?.line ?? 0)) {
        return known;
      }
      return { ...known, chat: [...known.chat, { from, text, line }].slice(-LIMITS.chatLines) };
    }
    case "seat": {
      const { type: _, ...listing } = message;
      const others = known.seats.filter((seat) => seat.listing.room !== listing.room);
      return {
        ...known,
        seats: "gone" in listing ? others : [...others, { listing, toldAt: now }],
      };
    }
    case "entry": {
      const { type: _, ...entry } = message;
      const others = known.entries.filter(({ tournament }) => tournament !== entry.tournament);
      return { ...known, entries: "gone" in entry ? others : [entry, ...others] };
    }
    case "whisper":
    case "invitation":
    case "result":
      return withNews(known, [{ ...message, read: false }]);
    case "notice":
      if (message.code === "room_closed") return inLobby(known);
      return message.item ? withNews(known, [{ ...message, read: false } as NewsItem]) : known;
    case "read":
      return withNews(
        known,
        known.news.flatMap((one) => one.item === message.item ? { ...one, read: true } : []),
      );
    case "account": {
      const { name, registered } = message;
      return { ...known, identity: known.identity && { ...known.identity, name, registered } };
    }
    case "error":
      return message.code === "not_in_room" ? inLobby(known) : known;
    case "ok":
      return asked ? answered(known, asked, message, now) : known;
    default:
      return known;
  }
}

/** The room with its clocks as they stand now. */
export function roomNow({ room, toldAt }: Known, now: number): State | null {
  return room && roomAfter(room, now - toldAt);
}

/** The seats in other rooms as they stand now, the most urgent first. */
export function seatsNow({ seats }: Known, now: number): SeatListing[] {
  return seats.map(({ listing, toldAt }) => seatAfter(listing, now - toldAt)).sort(byUrgency);
}

/** Why a change of a seat in another room is worth a word to its player. */
export type SeatCall = "your_turn" | "guest_came" | "held";

export function seatCall({ seats }: Known, change: SeatChange): SeatCall | null {
  const before = seats.find(({ listing }) => listing.room === change.room)?.listing;
  if ("gone" in change) return null;
  if (change.holdMsLeft !== undefined && before?.holdMsLeft === undefined) return "held";
  if (!before) return null;
  if (change.yourTurn && !before.yourTurn) return "your_turn";
  return before.status === "waiting" && change.others.length > before.others.length
    ? "guest_came"
    : null;
}

/** The unread news that is read by being shown. An invitation waits for its answer. */
export function readBySight({ news }: Pick<Known, "news">): number[] {
  return news.flatMap(({ type, read, item }) => read || type === "invitation" ? [] : item);
}

export function lastWhisperer({ news }: Pick<Known, "news">): string | undefined {
  return news.findLast((one) => one.type === "whisper")?.from;
}

export function invitationsOf({ news }: Pick<Known, "news">): Invitation[] {
  return news.flatMap((one) => one.type === "invitation" && !one.read ? one : []);
}

function answered(
  known: Known,
  { type, cursor }: NonNullable<Circumstances["asked"]>,
  ok: Ok,
  now: number,
): Known {
  if (SIGN_INS.has(type)) {
    // The room, if there is one, has come ahead of this. Seats, entries and unread news follow it.
    const { name, token, registered = false, room } = ok as Ok<"resume">;
    const news = known.identity?.name === name ? known.news.filter(({ read }) => read) : [];
    return {
      ...room === undefined ? inLobby(known) : known,
      identity: { name, token, registered },
      seats: [],
      entries: [],
      news,
    };
  }
  switch (type) {
    case "look":
      return shown(known, (ok as Ok<"look">).state, now);
    case "leave":
    case "park":
      return inLobby(known);
    case "password":
    case "ssh_key":
    case "end_devices": {
      const { token } = ok as Ok<"password">;
      return token && known.identity ? { ...known, identity: { ...known.identity, token } } : known;
    }
    case "news":
      // Only pushes say what is unread, since a page may be older than the last of those.
      return withNews(known, (ok as Ok<"news">).items.filter(({ read }) => read));
    case "moves":
      return withMoves(known, ok as Ok<"moves">, Number(cursor ?? 0));
    default:
      return known;
  }
}

function inLobby(known: Known): Known {
  return known.room ? { ...known, ...NO_ROOM } : known;
}

function shown(known: Known, room: State, now: number, chat?: readonly ChatLine[]): Known {
  const before = known.room?.room === room.room ? known.room : null;
  const seats = before
    ? known.seats
    : known.seats.filter(({ listing }) => listing.room !== room.room);
  let moves = before?.match === room.match ? known.moves : null;
  // Another seat has been told other secrets, so its moves are fetched anew.
  if (moves && before?.seat !== room.seat) moves = { items: [], gap: { after: 0, upTo: room.seq } };
  else if (moves && before && room.seq > before.seq) {
    moves = { ...moves, gap: { after: moves.gap?.after ?? before.seq, upTo: room.seq } };
  }
  return { ...known, room, toldAt: now, chat: chat ?? (before ? known.chat : []), moves, seats };
}

/** An update that does not follow on the last is left out. The client must then `look`. */
function updated(known: Known, update: Update, now: number, patch?: Patch): Known {
  const { seq, inputs = 1, events = [], takenBack } = update;
  if (known.room?.room !== update.room || seq !== known.room.seq + inputs) return known;
  const move = { seq, events, ...takenBack && { takenBack } };
  const moves = known.moves && (events.length > 0 || takenBack)
    ? { ...known.moves, items: [...known.moves.items.slice(1 - MOVES_KEPT), move] }
    : known.moves;
  // Only these two countdowns run on through an update. It brings the others anew.
  const runsOn = known.room.startsInMs || known.room.players.some(({ holdMsLeft }) => holdMsLeft);
  return {
    ...known,
    room: follow(runsOn ? roomNow(known, now)! : known.room, update, patch),
    toldAt: now,
    moves,
  };
}

function withMoves(known: Known, page: Ok<"moves">, after: number): Known {
  if (known.room?.match !== page.match) return known;
  const { items, gap } = known.moves ?? { items: [], gap: { after: 0, upTo: known.room.seq } };
  if (!gap || after > gap.after || page.seq < gap.after) return known;
  // The page may reach past the last update, which then brings its own events.
  const missing = page.items.filter(({ seq }) => seq > gap.after && seq <= gap.upTo);
  // A lean update within the gap may have joined moves that the page has one by one.
  const others = items.filter(({ seq }) => seq <= gap.after || seq > Math.min(page.seq, gap.upTo));
  const all = [...others, ...missing].sort((a, b) => a.seq - b.seq).slice(-MOVES_KEPT);
  return {
    ...known,
    moves: { items: all, gap: page.seq < gap.upTo ? { ...gap, after: page.seq } : null },
  };
}

function withNews(known: Known, items: readonly NewsItem[]): Known {
  const byItem = new Map([...known.news, ...items].map((one) => [one.item, one]));
  const all = [...byItem.values()].sort((a, b) => a.item - b.item);
  return {
    ...known,
    news: all.filter(({ read }, at) => !read || at >= all.length - READ_NEWS_KEPT),
  };
}
