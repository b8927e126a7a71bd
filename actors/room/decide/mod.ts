/**
 * A room as a pure function. `decide(room, input, now)` gives the next room, what to store, and what
 * to send once that is committed. It has no clock, mailbox or store: `room_actor.ts` has those.
 *
 * A move goes from `take` below through `takeRequest` (requests.ts), which knows a repeat, to `act`
 * (moves.ts), which parses it, and `record` (draft.ts), which plays it and makes the updates.
 * In a game of ticks it waits for the next, in ticks.ts. Anything else that changes the room ends in `followUp` (lifecycle.ts).
 */
import { type Refusal, refuse } from "../../../protocol/errors.ts";
import type { Question, Request, RoomMail } from "../messages.ts";
import type { Verdict } from "../place_actor.ts";
import { statusOf } from "../stored/state.ts";
import { answerOnSeat, reportOf, takeFollow, tellFollowers } from "./absent.ts";
import {
  change,
  type Draft,
  draftOf,
  notify,
  type Now,
  send,
  showState,
  tellUntold,
  withDeadlines,
  withPresence,
} from "./draft.ts";
import { announce, dismissSpectators, followUp, giveUp } from "./lifecycle.ts";
import { takeVerdict } from "./moves.ts";
import { previewOf } from "./presentation.ts";
import {
  followUpUnlessPlay,
  resolve,
  resolveQueued,
  resolveStranded,
  takeOrder,
  takeRequest,
  takeUnsaved,
  turnDown,
} from "./requests.ts";
import { changeViewer, isActive, resumesAt, type Room, stoppedAt, without } from "./room.ts";
import { catchUp, keepTime, nextDeadline, noteTime, rest, warnOfTurn } from "./timekeeping.ts";

export { isCrowded, type Room, roomOf } from "./room.ts";
export { waitsForTick } from "./ticks.ts";
export { nextDueAt } from "./timekeeping.ts";

/** One update stands for at most about this many inputs. */
const MAX_UNTOLD = 128;
const FIRST_BACKOFF_MS = 100;
const LONGEST_BACKOFF_MS = 2000;

/** These store nothing after a rollback: an arrival is journaled only once the backoff is over. */
const HEARD_AGAIN: readonly (Request["body"] | Question)["type"][] = [
  "look",
  "prospect",
  "journaled",
  "watch",
  "attach",
  "inspect",
  "peek",
  "describeSeat",
  "recent_chat",
  "mayWhisper",
];

export type Input =
  | RoomMail
  | Verdict
  /** The actor has started, or the lobby has forgotten the room. */
  | { readonly type: "started" | "lobbyRestarted" }
  /** The clocks that clients show are off: the server did not run for a while, or told them late. */
  | { readonly type: "resumed" }
  /** The game cannot go on, or cannot be shown to spectators. */
  | { readonly type: "gameFailed" | "spectatorsFailed" }
  /** A question that is over a limit of the node's. */
  | { readonly type: "declined"; readonly question: Question; readonly refusal: Refusal }
  /** Something may be due: see `nextDueAt`. */
  | { readonly type: "due" }
  /** What has gathered is about to be committed. */
  | { readonly type: "beat" }
  /** The room has used more than its share of its node, and must rest. */
  | { readonly type: "overworked"; readonly restMs: number }
  /** It has not had to for a while. */
  | { readonly type: "eased" }
  /** A commit has failed, and this is the room from before it; or one has gone through again. */
  | { readonly type: "storeFailed" | "storeRecovered" }
  /** A question whose entries were in a commit that failed, or came after them. */
  | { readonly type: "unsaved"; readonly question: Question };

export type Decision = Omit<Draft, "now">;

export function decide(room: Room, input: Input, now: Now): Decision {
  const taken = take(room.untold ? endRun(draftOf(room, now), input) : draftOf(room, now), input);
  const resolved = taken.room.undecided.length > 0 ? resolveStranded(taken) : taken;
  const timed = resolveQueued(keepTime(resolved));
  return room.presence.followers.length > 0 ? tellFollowers(room, timed) : timed;
}

/** What to decide in place of an input whose decision was rolled back. */
export function afterRollback(input: Input): Input {
  if (input.type !== "request" && !("replyTo" in input)) return input;
  const { type } = input.type === "request" ? input.body : input;
  return HEARD_AGAIN.includes(type) ? input : { type: "unsaved", question: input };
}

/** Only play adds to what a crowd has yet to be told. Anything else comes after their update. */
function endRun(draft: Draft, input: Input): Draft {
  const { steps, answers } = draft.room.untold!;
  switch (input.type === "request" ? input.body.type : input.type) {
    case "act":
    case "due":
    case "verdict":
    case "overworked":
      return steps.length + answers.length < 2 * MAX_UNTOLD ? draft : tellUntold(draft);
    // The fault may lie in a view.
    case "gameFailed":
      return tellUntold(draft, false);
    case "spectatorsFailed":
      return draft;
    default:
      return tellUntold(draft);
  }
}

function take(draft: Draft, input: Input): Draft {
  switch (input.type) {
    case "request":
      return takeRequest(draft, input);
    case "due":
      return takeDue(draft);
    case "verdict": {
      const [next, outcome] = takeVerdict(draft, input);
      const asked = next.room.undecided.find(({ ticket }) => ticket === input.ticket);
      const followed = followUpUnlessPlay(draft, next);
      return asked && outcome ? resolve(followed, asked, outcome) : followed;
    }
    case "start":
    case "close":
    case "decline":
    case "mayWhisper":
    case "callOff":
    case "unseat":
    case "inspect":
      return takeOrder(draft, input);
    case "peek":
      return draft.room.closing
        ? turnDown(draft, input, refuse("no_such_room"))
        : send(draft, input.replyTo, previewOf(draft.room, input.viewer));
    case "describeSeat":
      return send(draft, input.replyTo, answerOnSeat(draft.room, input.player, draft.now.ms));
    case "follow":
    case "unfollow":
      return takeFollow(draft, input);
    case "detach":
      return followUp(
        withPresence(draft, (all) => without(all, ({ address }) => address === input.from)),
      );
    case "accountChanged":
      return followUp(withPresence(
        draft,
        (all) => changeViewer(all, input.from, { member: input.member, ratings: input.ratings }),
      ));
    case "drain": {
      const next = change(draft, { draining: true });
      return followUp(
        statusOf(next.room.stored) === "waiting" ? notify(next, "draining", {}) : next,
      );
    }
    case "stopping":
      return noteTime(draft, 1);
    case "started":
      return followUp(draft);
    case "resumed":
      return showClocks(draft);
    case "beat":
      return draft;
    case "overworked": {
      const rested = rest(draft, input.restMs);
      return draft.room.slowed ? rested : announce(change(rested, { slowed: true }));
    }
    case "eased":
      return showClocks(announce(change(draft, { slowed: undefined })));
    case "botFailed":
      return statusOf(draft.room.stored) === "playing" ? giveUp(draft) : draft;
    case "gameFailed":
      return giveUp(draft);
    case "spectatorsFailed":
      return dismissSpectators(draft);
    case "declined":
      return turnDown(draft, input.question, input.refusal);
    case "lobbyRestarted":
      return announce(draft);
    case "storeFailed":
      return backOff(draft);
    case "storeRecovered":
      return endBackoff(change(draft, { failures: 0 }));
    case "unsaved":
      return takeUnsaved(draft, input.question);
  }
}

function takeDue(draft: Draft): Draft {
  const { room, now } = draft;
  if (now.ms >= room.deadlines.backoff) return endBackoff(draft);
  if (!isActive(room)) return draft;
  const next = noteTime(warnOfTurn(catchUp(draft, true)));
  return now.ms >= nextDeadline(room) ? followUp(next) : followUpUnlessPlay(draft, next);
}

/** Time goes back to what is stored, and stands still for a while that grows with each failure. */
function backOff(draft: Draft): Draft {
  const { failures, stored, setting } = draft.room;
  const backoff = draft.now.ms + Math.min(FIRST_BACKOFF_MS * 2 ** failures, LONGEST_BACKOFF_MS);
  const clock = stoppedAt(resumesAt(setting.game, stored));
  return withDeadlines(change(draft, { failures: failures + 1, clock, warned: -1 }), { backoff });
}

function endBackoff(draft: Draft): Draft {
  const next = withDeadlines(draft, { backoff: Infinity });
  return followUp(draft.room.deadlines.backoff < Infinity ? showClocks(keepTime(next)) : next);
}

/** The match's time has stood still, while the clocks that clients show have run on. */
function showClocks(draft: Draft): Draft {
  const { room, now } = draft;
  if (statusOf(room.stored) !== "playing") return draft;
  return room.presence.followers
    .reduce(
      (next, { from, player }) => send(next, from, reportOf(room, player, now)),
      showState(draft),
    );
}
