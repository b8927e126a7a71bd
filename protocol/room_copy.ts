/** How anyone keeps a copy of a room current: by its updates, and by the time that passes between them. */
import { isOnTurn } from "../games/contract/game.ts";
import type { Update } from "./messages.ts";
import type { PastMove, SeatedPlayer, SeatListing, State } from "./records.ts";
import { withChange } from "./view_change.ts";

/** A game's `patch`, which keeps a view current from events. */
export type Patch = (view: never, event: never) => unknown;

/** The state after an update. */
export function follow<View>(state: State<View>, update: Update, patch?: Patch): State<View> {
  const {
    turn: last,
    turns: lastTurns,
    turnMsLeft: _turnMsLeft,
    legal: _legal,
    abortable,
    ...kept
  } = state;
  const { turn = last, turns = lastTurns, host = state.host, players = state.players, seq } =
    update;
  let view: unknown = update.view === undefined ? state.view : update.view;
  if (update.change) view = withChange(view, update.change);
  else if (update.view === undefined && view !== null && patch) {
    for (const event of update.events ?? []) view = patch(view as never, event as never);
  }
  return {
    ...kept,
    ...typeof turn === "number" && { turn },
    ...turns && { turns },
    ...update.clocks,
    ...(update.abortable ?? abortable) && { abortable: true },
    seq,
    host,
    players,
    view: view as View,
  };
}

/** The room as it stands `ms` later, if nothing has happened: its clocks have run on. */
export function roomAfter<View>(state: State<View>, ms: number): State<View> {
  const { status, paused, turn, turns, turnMsLeft, banksMs, startsInMs, players } = state;
  if (status !== "playing" || paused) return state;
  const runDown = (bank: number, seat: number): number =>
    isOnTurn(turns ?? turn, seat) ? less(bank, ms) : bank;
  const heldOn = (one: SeatedPlayer): SeatedPlayer =>
    one.holdMsLeft ? { ...one, holdMsLeft: less(one.holdMsLeft, ms) } : one;
  return {
    ...state,
    ...turnMsLeft !== undefined && { turnMsLeft: less(turnMsLeft, ms) },
    ...banksMs && { banksMs: banksMs.map(runDown) },
    ...startsInMs && { startsInMs: less(startsInMs, ms) },
    ...players.some(({ holdMsLeft }) => holdMsLeft) && { players: players.map(heldOn) },
  };
}

/** The same for a seat in a room that is not in view. */
export function seatAfter(seat: SeatListing, ms: number): SeatListing {
  const { turnMsLeft, holdMsLeft, paused } = seat;
  const held = holdMsLeft === undefined ? seat : { ...seat, holdMsLeft: less(holdMsLeft, ms) };
  return turnMsLeft === undefined || paused ? held : { ...held, turnMsLeft: less(turnMsLeft, ms) };
}

/** The moves that have not been taken back. */
export function standingMoves(moves: readonly PastMove[]): PastMove[] {
  const standing: PastMove[] = [];
  for (const move of moves) {
    if (move.takenBack === undefined) standing.push(move);
    else standing.length = standing.findLastIndex(({ seq }) => seq < move.takenBack!) + 1;
  }
  return standing;
}

/** Seats that are about to lapse come first, then those whose turn it is, and then by the time left. */
export function byUrgency(a: SeatListing, b: SeatListing): number {
  const msLeft = ({ turnMsLeft = Number.MAX_SAFE_INTEGER }: SeatListing): number => turnMsLeft;
  const held = ({ holdMsLeft }: SeatListing): number => Number(holdMsLeft !== undefined);
  return held(b) - held(a) || Number(b.yourTurn) - Number(a.yourTurn) || msLeft(a) - msLeft(b);
}

/** The players' names by seat, as a game's text takes them. */
export function namesBySeat(players: readonly { seat: number; name: string }[]): string[] {
  const names: string[] = [];
  for (const { seat, name } of players) names[seat] = name;
  return Array.from(names, (name) => name ?? "");
}

function less(msLeft: number, ms: number): number {
  return Math.max(0, Math.round(msLeft - ms));
}
