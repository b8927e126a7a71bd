/** What each command does to a room. An entry that one leads to carries its key. */
import { isDuel } from "../../../games/contract/game.ts";
import { ABORTED, legalActions } from "../../../games/engine/match.ts";
import { isRefusal, type Refusal, refuse } from "../../../protocol/errors.ts";
import type { Reply, RequestType } from "../../../protocol/requests.ts";
import type { Outcome, Request, RoomCommand, RoomOutput } from "../messages.ts";
import type { Key, Receipt } from "../stored/receipts.ts";
import { isHosted, isScreen, roleOf } from "../stored/standing.ts";
import { isAbortable, people, statusOf, taken } from "../stored/state.ts";
import { seqFor } from "../stored/unseen.ts";
import { keyOf } from "./actions.ts";
import { leave, seatBot, sit, tellOfLineUp, unseat } from "./attendance.ts";
import { chatFor, lineFor, withLine } from "./chat.ts";
import { change, type Decided, type Draft, emit, playTime, record, tryRecord } from "./draft.ts";
import { again, kick, whyHostCannotAbort } from "./hosting.ts";
import { start } from "./lifecycle.ts";
import { act, answerAct, prospectOf } from "./moves.ts";
import { draw, takeback } from "./offers.ts";
import { linesOf, playersOf, stateFor, withHoldTimes } from "./presentation.ts";
import { isOnline, type Room, type Viewer } from "./room.ts";
import { capacity, parseWishes, whyNotHost } from "./seating.ts";

const OK = {};

type Type = RoomCommand["type"];

/** One whose request needs a seat is called only for a viewer who has one. */
type Handler<Each extends Type> = (
  draft: Draft,
  request: Request<Extract<RoomCommand, { type: Each }>>,
  viewer: Viewer,
) => Decided<(Each extends RequestType ? Reply<Each> : Outcome) | Refusal> | Refusal;

const HANDLERS: { readonly [Each in Type]: Handler<Each> } = {
  act,

  look(draft, { body, lang }, { seat, member }) {
    const { setting: { game }, stored: { match } } = draft.room;
    const at = playTime(draft);
    const state = stateFor(draft.room, seat, at, roleOf(draft.room.stored, member.id));
    state.players = withHoldTimes(state.players, draft.room, draft.now.ms);
    // A game that sends events has too many actions to list, unless the generic bot needs them.
    if (!game.bot || !game.patch && (game.turn || body.text)) {
      state.legal = match && seat !== null ? legalActions(game, match, seat, at) : [];
    }
    if (!body.text) return [draft, { state }];
    const moves = state.legal?.map((action) => game.text.format(action));
    return [draft, { state, lines: linesOf(game, state, lang), ...moves && { moves } }];
  },

  prospect: (draft, _, { seat }) => [draft, prospectOf(draft, seat)],

  journaled(draft, _, { seat }) {
    const { stored, stored: { spec, header, seq } } = draft.room;
    const [players, ownSeq] = [playersOf(draft.room), seqFor(stored, seat)];
    const since = seat === null ? 0 : stored.seats[seat]!.since;
    return header
      ? [draft, { spec, header, seq, players, seat, ownSeq, since }]
      : refuse("not_playing");
  },

  say(draft, { body: { text }, ref }, { id: by, seat, member: { id: player, name: from } }) {
    const { room, room: { address, presence, stored }, now: { date } } = draft;
    // Chat is no entry, so a line is its own receipt.
    if (room.chat.some((said) => said.by === by && said.ref === ref)) return done(draft);
    const chat = withLine(room, { from, text, date, player, by, ref }, seat);
    // One object for all who have the same number for it, which is then encoded once.
    const byLine = new Map<number, RoomOutput>();
    const outputs = presence.viewers.flatMap(({ address: to, seat, member }) => {
      const line = lineFor(room, chat.at(-1)!, seat);
      if (line === 0 && member.id !== player) return [];
      const message = byLine.getOrInsertComputed(line, () => ({
        type: "said",
        from: address,
        player,
        message: { type: "chat", from, text, line: line || undefined, room: stored.spec.name },
      }));
      return { to, message, offered: true };
    });
    return done(emit(change(draft, { chat }), outputs));
  },

  recent_chat: (draft, _, { seat }) => [draft, { lines: [...chatFor(draft.room, seat)] }],

  leave: (draft, { body }, viewer) => done(leave(draft, viewer, "signsOut" in body)),

  leaveIfWaiting: (draft, _, viewer) =>
    statusOf(draft.room.stored) === "waiting" ? done(leave(draft, viewer)) : refuse("not_waiting"),

  resign(draft, request, viewer) {
    if (statusOf(draft.room.stored) !== "playing") return refuse("not_playing");
    const entry = { type: "out", reason: "resigned", ...stamp(draft, request, viewer) } as const;
    const recorded = tryRecord(draft, entry);
    if (isRefusal(recorded)) return recorded;
    const { at, seat } = entry;
    const freed = { type: "left", at, seat, date: draft.now.date } as const;
    return done(draft.room.stored.spec.dropIn ? record(recorded.draft, freed) : recorded.draft);
  },

  draw: (draft, request, viewer) => done(draw(draft, viewer.seat!, keyOf(draft, request, viewer))),

  takeback: (draft, request, viewer) =>
    done(takeback(draft, viewer.seat!, keyOf(draft, request, viewer))),

  abort(draft, request, viewer) {
    const refusal = whyNotAbort(draft.room, viewer);
    if (refusal) return refusal;
    const key = keyOf(draft, request, viewer);
    return done(record(draft, { type: "halted", reason: ABORTED, at: playTime(draft), ...key }));
  },

  start(draft, request, viewer) {
    const { stored, draining } = draft.room;
    const asks = viewer.seat === null || !draining && statusOf(stored) === "waiting";
    const refusal = asks && whyNotHost(stored, viewer);
    return refusal || done(start(draft, keyOf(draft, request, viewer)));
  },

  bot(draft, request, viewer) {
    const { stored, draining } = draft.room;
    if (draining) return refuse("draining");
    const next = whyNotHost(stored, viewer) ??
      seatBot(draft, request.body.level ?? "normal", keyOf(draft, request, viewer));
    return isRefusal(next) ? next : [next, newestBot(next.room)];
  },

  kick: (draft, request, viewer) =>
    done(kick(draft, viewer, request.body.seat, keyOf(draft, request, viewer))),

  ready(draft, request, viewer) {
    const { stored, draining } = draft.room;
    if (draining) return refuse("draining");
    if (statusOf(stored) !== "waiting" || stored.seats[viewer.seat!]!.ready) return done(draft);
    return done(record(draft, { type: "ready", ...stamp(draft, request, viewer) }));
  },

  wish(draft, request, viewer) {
    if (draft.room.stored.spec.fixture) return refuse("bad_request", "no_tournament_wish");
    const { stored, setting: { game } } = draft.room;
    if (statusOf(stored) !== "waiting") return refuse("not_waiting");
    const wishes = parseWishes(game, request.body.wish, capacity(game, stored));
    if (isRefusal(wishes)) return wishes;
    if (wishes.seat !== null) return refuse("bad_request", "seat_is_chosen");
    const entry = { type: "wished", wish: wishes.game, ...stamp(draft, request, viewer) } as const;
    return done(tellOfLineUp(record(draft, entry)));
  },

  rematch(draft, request, viewer) {
    if (draft.room.stored.spec.fixture) return refuse("not_over", "no_tournament_rematch");
    const { stored, draining } = draft.room;
    if (isHosted(stored) || isScreen(stored, viewer.member.id)) {
      return done(again(draft, viewer, keyOf(draft, request, viewer)));
    }
    const reopened = statusOf(stored) === "waiting" && stored.matches > 0;
    if (viewer.seat === null) {
      if (!reopened) return refuse("not_seated");
      return done(sit(draft, viewer, undefined, keyOf(draft, request, viewer)));
    }
    if (draining) return refuse("draining");
    if (reopened) return done(draft);
    if (statusOf(stored) !== "over") return refuse("not_over");
    const asked = { type: "rematch", ...stamp(draft, request, viewer) } as const;
    return done(record(withoutAbsentRival(draft, viewer.seat), asked));
  },
};

export function runCommand(
  draft: Draft,
  request: Request<RoomCommand>,
  viewer: Viewer,
): Decided<Outcome> {
  const handler = HANDLERS[request.body.type] as Handler<Type>;
  const decided = handler(draft, request, viewer);
  return isRefusal(decided) ? [draft, decided] : decided;
}

/** The answer to a command that has taken effect already. */
export function repeatAnswer(draft: Draft, request: Request, receipt: Receipt): Decided<Outcome> {
  const { type } = request.body;
  if (type === "act") return answerAct(draft, request, receipt);
  return [draft, type === "bot" ? newestBot(draft.room) : OK];
}

function done(outcome: Draft | Refusal): Decided<typeof OK> | Refusal {
  return isRefusal(outcome) ? outcome : [outcome, OK];
}

function whyNotAbort({ stored, setting }: Room, { seat, member }: Viewer): Refusal | null {
  if (seat === null && !isScreen(stored, member.id)) return refuse("not_seated");
  if (statusOf(stored) !== "playing") return refuse("not_playing");
  if (stored.spec.dropIn) return refuse("bad_request", "drop_in_goes_on");
  if (seat === null) return whyHostCannotAbort(stored);
  if (stored.match!.out.includes(seat)) return refuse("not_playing", "you_are_out");
  if (stored.spec.fixture) return refuse("bad_request", "no_tournament_abort");
  if (setting.game.secretTurn) return refuse("bad_request", "turn_is_secret");
  return isAbortable(stored) ? null : refuse("bad_request", "too_late_to_abort");
}

/** What every entry of a seat's own making has. */
function stamp(
  draft: Draft,
  request: Request,
  viewer: Viewer,
): Key & { at: number; seat: number } {
  return { at: playTime(draft), seat: viewer.seat!, ...keyOf(draft, request, viewer) };
}

function newestBot({ stored }: Room): Reply<"bot"> {
  const bots = taken(stored).filter(({ member }) => member.bot).sort((a, b) => b.since - a.since);
  // By the time that the request is repeated, its bot may have been kicked.
  return { seat: bots[0]?.seat ?? 0 };
}

/** Frees the seat of a duel's other player who has gone elsewhere, so that a rematch invites them. */
function withoutAbsentRival(draft: Draft, seat: number): Draft {
  const { stored, presence, setting: { game } } = draft.room;
  const rival = isDuel(game) && people(stored).find((other) => other.seat !== seat);
  if (!rival || rival.rematch || isOnline(presence, rival.member.id)) return draft;
  const { id } = rival.member;
  // Anyone else may only be reloading, and is invited when their hold ends.
  const elsewhere = stored.spec.slow || presence.followers.some(({ player }) => player === id);
  return elsewhere ? unseat(draft, id, "abandoned") : draft;
}
