/** What a room does when its game cannot go on. None of it depends on the game's working. */
import { FAULT } from "../../../games/engine/match.ts";
import { statusOf } from "../stored/state.ts";
import { change, type Draft, emit, notify, playTime, withPresence } from "./draft.ts";
import { announce } from "./lifecycle.ts";
import { without } from "./presence.ts";
import { record } from "./record.ts";

/** Ends the match, unrated and with no winner. With none running, it closes the room. */
export function giveUp(draft: Draft): Draft {
  const { stored, closing } = draft.room;
  if (closing) return draft;
  const told = notify(draft, "game_fault", { room: stored.spec.name });
  if (statusOf(stored) !== "playing") return change(told, { closing: true });
  return announce(record(told, { type: "halted", at: playTime(told), reason: FAULT }));
}

export function dismissSpectators(draft: Draft): Draft {
  const { address: from, presence, stored: { spec } } = draft.room;
  const messages = [
    { type: "notify", code: "no_spectators", values: { room: spec.name } },
    { type: "removed", from },
  ];
  const outputs = presence.viewers.filter(({ seat }) => seat === null)
    .flatMap(({ address: to }) => messages.map((message) => ({ to, message, offered: false })));
  return withPresence(emit(draft, outputs), (all) => without(all, ({ seat }) => seat === null));
}
