/** How an entry changes a room. Pure: live play and recovery both go through here. */
import {
  type Game,
  isDuel,
  isRefusal,
  type Refusal,
  type Step,
} from "../../../games/contract/game.ts";
import { advance, type MatchInput, startMatch } from "../../../games/engine/match.ts";
import { NONE, orNone } from "../../runtime/lists.ts";
import type { Entry } from "./entries.ts";
import { refusalBy, undecidedClaim, withKnock, withVerdict } from "./knocks.ts";
import { withReceipt } from "./receipts.ts";
import { resultOf, type RoomState, type Seat, statusOf, taken } from "./state.ts";

export interface Transition {
  readonly state: RoomState;
  /** The game's part in it, if it had one. */
  readonly step: Step<unknown, unknown> | null;
}

export function applyEntry(game: Game, before: RoomState, entry: Entry): Transition | Refusal {
  const seq = before.seq + 1;
  const { receipts: known = [] } = before;
  const receipts = entry.by === undefined ? known : withReceipt(known, entry.by, entry.ref!, seq);
  if (entry.type === "began") return begin(game, { ...before, seq, receipts }, entry);
  if (entry.type === "drawOffered") {
    return { state: { ...before, seq, receipts, drawOffer: entry.seat }, step: null };
  }

  const keepsSeats = entry.type === "action" && entry.n === undefined;
  const seats = keepsSeats ? before.seats : seatsAfter(before, entry);
  // A wish for a rematch is weighed anew when the one that it waited for goes.
  if (entry.type === "rematch" || entry.type === "left" && seats.some((seat) => seat?.rematch)) {
    return { state: rematch(game, { ...before, seq, seats, receipts }), step: null };
  }
  if (!before.match || before.match.result || entry.type === "left" || entry.type === "ready") {
    return { state: { ...before, seq, seats, receipts }, step: null };
  }
  const next = advance(game, before.match, entry as MatchInput);
  if (isRefusal(next)) return next;
  const state = { ...before, seq, seats, receipts, match: next.match };
  const { step } = next;
  if (entry.type === "action") {
    return { state: knocked(moved(state, entry.seat), entry, before.match.tickets), step };
  }
  if (!state.knocks || entry.type !== "granted" && entry.type !== "refused") return { state, step };
  const knocks = withVerdict(state.knocks, entry.ticket, refusalBy(entry.type, step));
  return { state: { ...state, knocks }, step };
}

/** Notes an action that has asked for a place. `tickets` is the match's count before it. */
function knocked(room: RoomState, action: Entry & { seat: number }, tickets: number): RoomState {
  const claim = room.match!.tickets > tickets && undecidedClaim(room.match!, action.seat, tickets);
  return claim ? { ...room, knocks: withKnock(room.knocks ?? [], action, claim) } : room;
}

/** A move withdraws an offer of a draw, and shows that its seat takes part. */
function moved(room: RoomState, seat: number): RoomState {
  if (room.drawOffer === undefined && !room.unmoved?.includes(seat)) return room;
  const { drawOffer: _, unmoved = NONE, ...rest } = room;
  const index = unmoved.indexOf(seat);
  return { ...rest, unmoved: index < 0 ? unmoved : orNone(unmoved.toSpliced(index, 1)) };
}

function seatsAfter(room: RoomState, entry: Entry): RoomState["seats"] {
  const { seats } = room;
  const seq = room.seq + 1;
  if (!("seat" in entry)) return seats;
  if (entry.type === "joined") return withNewcomer(seats, entry, seq);
  if (entry.type === "wished") {
    return seats.with(entry.seat, { ...seats[entry.seat]!, wish: entry.wish });
  }
  if (entry.type === "left" && statusOf(room) === "waiting") return seats.with(entry.seat, null);

  const changes = entry.n === undefined
    ? SEAT_CHANGES[entry.type]
    : { played: { n: entry.n, seq } };
  return changes ? seats.with(entry.seat, { ...seats[entry.seat]!, ...changes }) : seats;
}

function withNewcomer(
  seats: RoomState["seats"],
  { member, wish, seat: taken }: Extract<Entry, { type: "joined" }>,
  since: number,
): RoomState["seats"] {
  const ready = member.bot !== undefined;
  const seat: Seat = {
    member,
    wish,
    since,
    connected: true,
    ready,
    rematch: false,
    left: false,
    played: null,
  };
  const length = Math.max(seats.length, taken + 1);
  return Array.from({ length }, (_, index) => index === taken ? seat : seats[index] ?? null);
}

const SEAT_CHANGES: Partial<Record<Entry["type"], Partial<Seat>>> = {
  dropped: { connected: false },
  returned: { connected: true },
  left: { left: true, connected: false, rematch: false },
  ready: { ready: true },
  rematch: { rematch: true },
};

function begin(game: Game, room: RoomState, entry: Extract<Entry, { type: "began" }>): Transition {
  // A game counts its seats from 0 with no gaps, so the seats close up.
  const seats = taken(room).map(({ seat: _, member, ...seat }) => {
    const registered = entry.registered?.includes(member.id) ?? member.registered;
    return { member: { ...member, registered }, ...seat };
  });
  const setup = {
    seed: entry.seed,
    options: room.spec.options,
    wishes: seats.map(({ wish }) => wish),
    // Some games let the first to arrive begin, and in a tournament that is not to be a race.
    arrivals: [...seats.keys()].sort((a, b) =>
      room.spec.fixture ? a - b : seats[a].since - seats[b].since
    ),
    previous: resultOf(room),
    ...entry.seal && { seal: entry.seal },
    ...entry.quittersLose && { quittersLose: entry.quittersLose },
  };
  const { drawOffer: _offer, knocks: _knocks, ...rest } = room;
  const { match, step } = startMatch(game, setup);
  return {
    step,
    state: {
      ...rest,
      unmoved: [...seats.keys()],
      seats: seats.map((seat) => ({ ...seat, ready: false, rematch: false, played: null })),
      header: {
        id: entry.match,
        setup,
        startedAt: entry.date,
        beganSeq: room.seq,
        ...room.spec.slow && { beganMs: entry.beganMs },
      },
      match,
      matches: room.matches + 1,
    },
  };
}

/** A duel waits for the other's word. Any other room waits anew, with the asker and the bots. */
function rematch(game: Game, room: RoomState): RoomState {
  if (isDuel(game) && room.seats.every((seat) => !seat?.left)) return room;
  const seats = room.seats.map((seat) =>
    seat && (seat.rematch || seat.member.bot)
      ? { ...seat, rematch: false, ready: true, played: null }
      : null
  );
  const kept = isDuel(game) ? seats : seats.filter((seat) => seat !== null);
  return { ...room, seats: kept, header: null, match: null };
}
