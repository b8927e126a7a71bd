/**
 * Takes what is asked of a room: a viewer's requests, and the orders of operators and players' actors.
 * Each request is answered once, in its connection's order, and after all that it led to.
 */
import { isRefusal, type Refusal, refuse } from "../../../protocol/errors.ts";
import { REQUESTS, type RequestType } from "../../../protocol/requests.ts";
import { NONE } from "../../runtime/lists.ts";
import type {
  Answer,
  Arrival,
  Inspect,
  Inspection,
  Order,
  Outcome,
  Question,
  Request,
  RoomCommand,
} from "../messages.ts";
import { isSealed, sightOf } from "../sight.ts";
import { concernsSeats } from "../stored/entries.ts";
import { lookUp, playerInMatch, receiptsOf } from "../stored/receipts.ts";
import { statusOf, taken } from "../stored/state.ts";
import { decline } from "./absent.ts";
import { keyOf } from "./actions.ts";
import { arrive, unseat } from "./attendance.ts";
import { chatFor, hearsWhisper } from "./chat.ts";
import { repeatAnswer, runCommand } from "./commands.ts";
import { answer, change, type Decided, type Draft, playTime, send } from "./draft.ts";
import { close, followUp, start } from "./lifecycle.ts";
import { linesOf, stateFor } from "./presentation.ts";
import { isOnline, type Undecided, type Viewer, viewerAt } from "./room.ts";
import { enqueue, waitsForTick } from "./ticks.ts";

export function takeRequest(draft: Draft, request: Request): Draft {
  const { closing, stored } = draft.room;
  if (waitsForTick(draft.room, request, draft.now.ms)) return enqueue(draft, request);
  if (closing) {
    return answer(draft, request, refuse("no_such_room", undefined, { room: stored.spec.name }));
  }
  try {
    return "as" in request.body
      ? takeArrival(draft, request as Request<Arrival>)
      : takeCommand(draft, request as Request<RoomCommand>);
  } catch (error) {
    return gameThrew(draft, request, error);
  }
}

/** A question that was rolled back is refused, unless it had taken effect before, or needs no entry. */
export function takeUnsaved(draft: Draft, question: Question): Draft {
  const next = question.type === "request" ? takeRequest(draft, question) : null;
  const answers = next?.outputs.map(({ message }) => message as Partial<Answer>);
  const { outcome = {} } = answers?.findLast(({ type }) => type === "answer") ?? {};
  const storesNothing = next?.entries.length === 0 && next.room.chat === draft.room.chat;
  if (storesNothing && !isRefusal(outcome)) return next;
  return turnDown(draft, question, refuse("storage_unavailable"));
}

/** `draft` is from before the question, so nothing that the game did is in it. */
export function gameThrew(draft: Draft, question: Question, error: unknown): Draft {
  return turnDown(
    { ...draft, faults: [...draft.faults, error] },
    question,
    refuse("internal_error"),
  );
}

export function turnDown(draft: Draft, question: Question, refusal: Refusal): Draft {
  if (question.type !== "request") return send<Refusal>(draft, question.replyTo, refusal);
  return answer(draft, question, refusal);
}

/** Answers an action that waited for a place, and goes on to the requests that waited behind it. */
export function resolve(draft: Draft, waiting: Undecided, outcome: Outcome): Draft {
  const undecided = draft.room.undecided.filter((other) => other !== waiting);
  const answered = answer(change(draft, { undecided }), waiting.request, outcome);
  return waiting.later.reduce(takeRequest, answered);
}

/** Answers the actions whose claim is gone with no verdict. */
export function resolveStranded(draft: Draft): Draft {
  const { undecided, stored: { match } } = draft.room;
  const stranded = undecided.find(({ ticket }) =>
    !match?.claims.some((claim) => claim.ticket === ticket)
  );
  return stranded ? resolveStranded(resolve(draft, stranded, refuse("interrupted"))) : draft;
}

/** Answers the actions that wait for a tick, once none is coming. */
export function resolveQueued(draft: Draft): Draft {
  const { queued, clock } = draft.room;
  if (queued.length === 0 || clock.since !== null) return draft;
  return queued.reduce(takeRequest, change(draft, { queued: NONE }));
}

/** Play alone, in a match that goes on, leaves nothing to follow up. */
export function followUpUnlessPlay(before: Draft, after: Draft): Draft {
  const [was, is] = [before.room, after.room];
  const onlyPlay = was.presence === is.presence && statusOf(was.stored) === statusOf(is.stored) &&
    !after.entries.some(concernsSeats);
  return onlyPlay ? after : followUp(after);
}

function takeArrival(draft: Draft, request: Request<Arrival>): Draft {
  const arrived = arrive(draft, request);
  if (isRefusal(arrived)) return answer(draft, request, arrived);
  const next = followUp(arrived);
  const { presence, stored } = next.room;
  const { seat } = viewerAt(presence, request.from)!;
  const n = receiptsOf(stored, playerInMatch(request.player, stored.header?.id ?? "")).at(-1)?.ref;
  return answer(next, request, { room: stored.spec.name, seat, n });
}

function takeCommand(draft: Draft, request: Request<RoomCommand>): Draft {
  const { presence, undecided } = draft.room;
  const viewer = viewerAt(presence, request.from);
  // Unless it was replaced, its sender has been told that the room restarted, and will attach and
  // ask again, or that the room has let it go. Either way it needs no answer.
  if (!viewer) {
    return isOnline(presence, request.player) ? answer(draft, request, refuse("replaced")) : draft;
  }
  const ahead = undecided.find((waiting) => waiting.request.from === request.from);
  if (ahead) {
    const behind = { ...ahead, later: [...ahead.later, request] };
    return change(draft, { undecided: undecided.with(undecided.indexOf(ahead), behind) });
  }
  const [decided, outcome] = decideOnce(draft, request, viewer);
  const next = followUpUnlessPlay(draft, decided);
  return outcome === null ? next : answer(next, request, outcome);
}

/** A request never takes effect twice, nor after a later one has. */
function decideOnce(draft: Draft, request: Request<RoomCommand>, viewer: Viewer): Decided<Outcome> {
  const key = keyOf(draft, request, viewer);
  const known = lookUp(receiptsOf(draft.room.stored, key.by), key);
  if (known) return isRefusal(known) ? [draft, known] : repeatAnswer(draft, request, known);
  if (viewer.seat === null && REQUESTS[request.body.type as RequestType]?.needs === "seat") {
    return [draft, refuse("not_seated")];
  }
  return runCommand(draft, request, viewer);
}

export function takeOrder(draft: Draft, order: Order | Inspect): Draft {
  // Its sender wakes the room, and asks again.
  if (draft.room.sleeping) return turnDown(draft, order, refuse("no_such_room"));
  try {
    if (order.type === "inspect") return send(draft, order.replyTo, inspect(draft, order.as));
    if (order.type === "mayWhisper") {
      return send(draft, order.replyTo, hearsWhisper(draft.room, order) ? null : refuse("blocked"));
    }
    const next = obey(draft, order);
    return isRefusal(next)
      ? turnDown(draft, order, next)
      : send(followUp(next), order.replyTo, null);
  } catch (error) {
    return gameThrew(draft, order, error);
  }
}

function obey(draft: Draft, order: Exclude<Order, { type: "mayWhisper" }>): Draft | Refusal {
  const { closing, stored } = draft.room;
  switch (order.type) {
    case "start":
      return closing ? refuse("no_such_room", undefined, { room: stored.spec.name }) : start(draft);
    case "close":
      return close(draft);
    case "callOff":
      return stored.matches === 0 ? close(draft) : refuse("not_waiting");
    case "decline":
      return decline(draft, order.by);
    case "unseat":
      // A room that closes frees its seats anyway, and takes no more entries.
      return closing ? draft : unseat(draft, order.player, "resigned");
  }
}

function inspect(draft: Draft, who: Inspect["as"]): Inspection | Refusal {
  const { room } = draft;
  const { spec, header, match, seq } = room.stored;
  if (sightOf(who, isSealed(spec)) === "nothing") return refuse("sealed");
  const now = playTime(draft);
  const state = stateFor(room, who, now);
  const watching = room.presence.viewers.filter(({ seat, member }) => seat === null && !member.bot);
  return {
    state,
    members: taken(room.stored).map(({ member }) => member),
    lines: linesOf(room.setting.game, state, "en"),
    spectators: [...new Set(watching.map(({ member }) => member.name))],
    chat: chatFor(room, who).map(({ from, text, date }) => ({ from, text, date })),
    now,
    ...room.slowed && who !== null && { slowed: true },
    ...match?.tickets && who !== null && { journaled: { spec, header: header!, seq } },
  };
}
