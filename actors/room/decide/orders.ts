/** What operators, and players' own actors, may ask of a room. */
import { isRefusal, type Refusal, refuse } from "../../../protocol/errors.ts";
import type { Inspect, Inspection, Order } from "../messages.ts";
import { people } from "../stored/state.ts";
import { unseat } from "./attendance.ts";
import { type Draft, playTime, send } from "./draft.ts";
import { close, followUp, start } from "./lifecycle.ts";
import { linesOf, stateFor } from "./presentation.ts";
import { gameThrew, turnDown } from "./requests.ts";

export function takeOrder(draft: Draft, order: Order | Inspect): Draft {
  // Its sender wakes the room, and asks again.
  if (draft.room.sleeping) return turnDown(draft, order, refuse("no_such_room"));
  try {
    if (order.type === "inspect") return send(draft, order.replyTo, inspect(draft, order.reveal));
    const next = obey(draft, order);
    return isRefusal(next)
      ? turnDown(draft, order, next)
      : send(followUp(next), order.replyTo, null);
  } catch (error) {
    return gameThrew(draft, order, error);
  }
}

function obey(draft: Draft, order: Order): Draft | Refusal {
  const { closing, stored } = draft.room;
  switch (order.type) {
    case "start":
      return closing ? refuse("no_such_room", undefined, { room: stored.spec.name }) : start(draft);
    case "close":
      return close(draft);
    case "callOff":
      return stored.matches === 0 ? close(draft) : refuse("not_waiting");
    case "decline":
      return stored.matches === 0 && people(stored).length <= 1 ? close(draft) : draft;
    case "unseat":
      // A room that closes frees its seats anyway, and takes no more entries.
      return closing ? draft : unseat(draft, order.player, "resigned");
  }
}

function inspect(draft: Draft, reveal: boolean): Inspection {
  const { room } = draft;
  const { spec, header, match, seq } = room.stored;
  const now = playTime(draft);
  const state = stateFor(room, null, now, reveal);
  const watching = room.presence.viewers.filter(({ seat, member }) => seat === null && !member.bot);
  return {
    state,
    lines: linesOf(room.setting.game, state, "en"),
    spectators: [...new Set(watching.map(({ member }) => member.name))],
    chat: room.chat,
    now,
    ...match?.tickets && { journaled: { spec, header: header!, seq } },
  };
}
