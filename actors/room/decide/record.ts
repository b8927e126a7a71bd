/** The one way to change what a room stores: through the rules, into the journal, out to viewers. */
import { isRefusal, type Refusal, type Step } from "../../../games/contract/game.ts";
import { eventsFor, viewOf } from "../../../games/engine/match.ts";
import { type Seal, sealOf } from "../../../games/engine/seal.ts";
import { guardOf } from "../../../games/guard/guarded.ts";
import { appended, NONE } from "../../lists.ts";
import { LOBBY } from "../../lobby/messages.ts";
import type { RoomOutput } from "../messages.ts";
import { applyEntry } from "../stored/apply_entry.ts";
import { concernsSeats, type Entry } from "../stored/entries.ts";
import { type RoomState, statusOf } from "../stored/state.ts";
import { absentees, withHoldTimes } from "./absence.ts";
import { change, type Draft, type Output, pushOf, send, showState } from "./draft.ts";
import { stoppedAt } from "./match_clock.ts";
import { reseated } from "./presence.ts";
import { clocksOf, finishedMatch, playersOf } from "./presentation.ts";
import type { Room } from "./room.ts";

/** For an entry that changes nothing if the rules refuse it, such as a second resignation. */
export function record(draft: Draft, entry: Entry): Draft {
  const recorded = tryRecord(draft, entry);
  return isRefusal(recorded) ? draft : recorded.draft;
}

export function tryRecord(
  draft: Draft,
  made: Entry,
): { readonly draft: Draft; readonly step: Step<unknown, unknown> | null } | Refusal {
  const before = draft.room;
  const transition = applyEntry(before.setting.game, before.stored, made);
  if (isRefusal(transition)) return transition;
  const { state, step } = transition;
  const guard = guardOf(before.setting.game);
  const entry = guard && step ? { ...made, seal: sealOf(guard, state.match!, step) } : made;
  const stored = entry.type === "began" && entry.seal ? withSealedSetup(state, entry.seal) : state;
  const presence = concernsSeats(entry) ? reseated(before.presence, stored) : before.presence;
  const room = { ...before, stored, presence };
  const shown = updates(room, entry, step, draft.now.ms, before.stored);
  const next = {
    now: draft.now,
    room,
    entries: appended(draft.entries, entry),
    finished: draft.finished,
    outputs: draft.outputs.length === 0 ? shown : draft.outputs.concat(shown),
    faults: draft.faults,
  };
  if (statusOf(stored) !== statusOf(before.stored) || entry.type === "began") {
    return { draft: statusChanged(next, entry), step };
  }
  return { draft: presence === before.presence ? next : showToReseated(next, before), step };
}

function showToReseated(draft: Draft, { presence: { viewers: before } }: Room): Draft {
  return showState(draft, draft.room.presence.viewers.filter((one, at) => one !== before[at]));
}

function withSealedSetup(state: RoomState, seal: Seal): RoomState {
  const header = state.header!;
  return { ...state, header: { ...header, setup: { ...header.setup, seal } } };
}

function statusChanged(draft: Draft, entry: Entry): Draft {
  const { stored } = draft.room;
  const shown = showState(change(draft, { clock: stoppedAt(stored.match ? entry.at : 0) }));
  if (!stored.match?.result) return shown;
  // A result that could be neither stored nor sent counts as a throw of the rules.
  JSON.stringify(stored.match.result);
  const absent = absentees(draft.room);
  const finished = { ...finishedMatch(stored, draft.now.date), ...absent.length > 0 && { absent } };
  const told = absent.length > 0 ? send(shown, LOBBY, { type: "posted", players: absent }) : shown;
  return { ...told, finished: [...told.finished, finished] };
}

/** Each viewer's update. Those who are told the same get one object, which is then encoded once. */
function updates(
  room: Room,
  entry: Entry,
  step: Step<unknown, unknown> | null,
  nowMs: number,
  before: RoomState,
): Output[] {
  const { setting: { game }, stored: { spec, seq, match } } = room;
  const seatsChanged = concernsSeats(entry) || before.drawOffer !== room.stored.drawOffer;
  const clocks = match && (match.clock || spec.slow) ? clocksOf(match, entry.at) : undefined;
  const players = seatsChanged ? withHoldTimes(playersOf(room), room, nowMs) : undefined;
  // No event tells of all that changes when a match begins or ends.
  const viewForAll = !game.patch || entry.type === "began" || !!match?.result;
  let sharedWithView: RoomOutput | undefined;
  let sharedWithout: RoomOutput | undefined;
  return room.presence.viewers.map(({ address: to, seat, views }) => {
    const withView = viewForAll || views;
    const hasSecrets = !!step?.secrets?.length && tellsSecret(step, seat);
    // Spectators all see the same, even where players do not.
    const personal = hasSecrets || withView && !game.openInformation && seat !== null;
    const message = !personal && (withView ? sharedWithView : sharedWithout) || pushOf(room, {
      type: "update",
      room: spec.name,
      seq,
      view: withView ? match && viewOf(game, match, seat, entry.at) : undefined,
      events: step && hasSecrets ? eventsFor(step, seat) : step?.events ?? NONE,
      players,
      clocks,
    });
    if (!personal && withView) sharedWithView = message;
    else if (!personal) sharedWithout = message;
    return { to, message, offered: true };
  });
}

function tellsSecret({ secrets }: Step<unknown, unknown>, seat: number | null): boolean {
  return secrets!.some((secret) => secret.seat === seat);
}
