/** Plays actions, and holds back the answer of one that an exclusive place has yet to decide. */
import { parseLine } from "../../../games/contract/text.ts";
import { legalActions, turnDeadline, viewOf } from "../../../games/engine/match.ts";
import { parseWith } from "../../../games/guard/guarded.ts";
import { compiled } from "../../../protocol/compiled.ts";
import { isRefusal, type Refusal, refuse } from "../../../protocol/errors.ts";
import { badField } from "../../../protocol/parse_request.ts";
import type { Command, Reply } from "../../../protocol/requests.ts";
import type { Prospect, Request } from "../messages.ts";
import type { Verdict } from "../place_actor.ts";
import type { Entry } from "../stored/entries.ts";
import { type Knock, refusalBy } from "../stored/knocks.ts";
import { change, type Decided, type Draft, playTime, tryRecord } from "./draft.ts";
import { isPaused, type Viewer } from "./room.ts";
import { catchUp } from "./timekeeping.ts";

type Played = Decided<Reply<"act"> | Refusal>;

export function act(before: Draft, request: Request<Command<"act">>, viewer: Viewer): Played {
  const { body: { n }, ref } = request;
  const seat = viewer.seat!;
  const { match: meant } = request.body;
  if (meant !== undefined && meant !== before.room.stored.header?.id) {
    return [before, refuse("not_playing", "other_match")];
  }
  const { played } = before.room.stored.seats[seat]!;
  if (n !== undefined && played && n <= played.n) {
    const knock = before.room.stored.knocks?.find((one) => one.seat === seat && one.n === n);
    // A client that does not say `repeat` is promised `ok`, whatever the place has decided.
    const told = knock && (request.body.repeat || isUndecided(before, knock));
    return answerAct(before, request, told ? knock : undefined, played.seq);
  }
  const draft = catchUp(before, false);
  const { match } = draft.room.stored;
  if (!match || match.result) return [draft, refuse("not_playing")];
  if (isPaused(draft.room) && match.turn === null) return [draft, refuse("paused")];
  const parsed = parseAction(draft, request.body, seat);
  if (isRefusal(parsed)) return [draft, parsed];
  const { action } = parsed;
  const entry: Entry = { type: "action", at: playTime(draft), seat, action, by: viewer.id, ref };
  const recorded = tryRecord(draft, n === undefined ? entry : { ...entry, n });
  if (isRefusal(recorded)) return [draft, recorded];
  const { knocks, seq } = recorded.draft.room.stored;
  const knock = knocks === draft.room.stored.knocks ? undefined : knocks!.at(-1);
  return answerAct(recorded.draft, request, knock, seq);
}

/** The answer to an action that has a receipt. */
export function repeatAct(draft: Draft, request: Request, { id }: Viewer): Played {
  const { knocks, seq } = draft.room.stored;
  const knock = knocks?.find(({ by, ref }) => by === id && ref === request.ref);
  return answerAct(draft, request, knock, seq);
}

/** Answers a played action with `seq`, unless it asked for a place that it has not got. */
function answerAct(draft: Draft, request: Request, knock: Knock | undefined, seq: number): Played {
  if (!knock) return [draft, { seq }];
  if (!isUndecided(draft, knock)) return [draft, knock.refusal ?? refuse("interrupted")];
  const waiting = { request, ticket: knock.ticket, later: [] };
  return [change(draft, { undecided: [...draft.room.undecided, waiting] }), null];
}

function isUndecided({ room: { stored } }: Draft, { ticket, refusal }: Knock): boolean {
  return !refusal && !!stored.match?.claims.some((claim) => claim.ticket === ticket);
}

/** Journals a place's verdict. The outcome is for the action that asked, if the claim still stood. */
export function takeVerdict(before: Draft, { outcome, ticket }: Verdict): Played {
  const draft = catchUp(before, false);
  if (draft.room.clock.since === null) return [draft, null];
  const recorded = tryRecord(draft, { type: outcome, at: playTime(draft), ticket });
  if (isRefusal(recorded)) return [draft, null];
  const { seq } = recorded.draft.room.stored;
  return [recorded.draft, refusalBy(outcome, recorded.step) ?? { seq }];
}

function parseAction(
  draft: Draft,
  { action, text }: Command<"act">,
  seat: number,
): { action: unknown } | Refusal {
  const { setting: { game }, stored: { match } } = draft.room;
  if (action === undefined && text !== undefined) {
    const view = viewOf(game, match!, seat, playTime(draft));
    const typed = parseLine(game.text, text, view, seat);
    if (!typed || !("actions" in typed) || typed.actions.length !== 1) {
      return refuse("bad_request", "not_a_move");
    }
    action = typed.actions[0];
  }
  const parsed = parseWith(game, compiled(game.action), action);
  return parsed.success ? { action: parsed.data } : badField(parsed.error, "action");
}

/** A sea of 100 by 100 would make each push 300 kB. */
const MOST_LEGAL = 1000;

const NO_PROSPECT: Prospect = { turn: null, since: null, paceMs: 0 };

export function prospectOf(draft: Draft, seat: number | null): Prospect {
  const { setting: { game }, stored: { spec, header, match, seq } } = draft.room;
  if (!match || seat === null || isPaused(draft.room) && match.turn === null) return NO_PROSPECT;
  const at = playTime(draft);
  const legal = legalActions(game, match, seat, at);
  if (legal.length === 0) return NO_PROSPECT;
  const msLeft = Math.max(0, turnDeadline(match) - at);
  return {
    turn: {
      type: "turn",
      room: spec.name,
      match: header!.id,
      seq,
      view: viewOf(game, match, seat, at),
      ...legal.length <= MOST_LEGAL && { legal },
      ...msLeft < Infinity && { msLeft },
    },
    since: match.turn === null ? null : match.turnSince,
    paceMs: game.text.paceMs?.(spec.options) ?? 0,
  };
}
