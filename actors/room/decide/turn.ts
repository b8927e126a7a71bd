/** What a seat needs in order to act now, for the push `turn`. */
import { legalActions, turnDeadline, viewOf } from "../../../games/engine/match.ts";
import type { Prospect } from "../messages.ts";
import { type Draft, playTime } from "./draft.ts";
import { isPaused } from "./room.ts";

/** A sea of 100 by 100 would make each push 300 kB. */
const MOST_LEGAL = 1000;

const NONE: Prospect = { turn: null, since: null, paceMs: 0 };

export function prospectOf(draft: Draft, seat: number | null): Prospect {
  const { setting: { game }, stored: { spec, header, match, seq } } = draft.room;
  if (!match || seat === null || isPaused(draft.room) && match.turn === null) return NONE;
  const at = playTime(draft);
  const legal = legalActions(game, match, seat, at);
  if (legal.length === 0) return NONE;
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
