import type { Update } from "./messages.ts";
import type { State } from "./records.ts";

/** A game's `patch`, which keeps a view current from events. */
export type Patch = (view: never, event: never) => unknown;

/**
 * The state after an update, for anyone who keeps a copy of a room. Without a chess clock, `turn`
 * and the clocks are left out, since only a whole state tells them; a view has its own `turn`.
 */
export function follow<View>(state: State<View>, update: Update, patch?: Patch): State<View> {
  const { turn: _turn, turnMsLeft: _turnMsLeft, startsInMs: _startsInMs, legal: _legal, ...kept } =
    state;
  let view: unknown = update.view === undefined ? state.view : update.view;
  if (update.view === undefined && view !== null && patch) {
    for (const event of update.events ?? []) view = patch(view as never, event as never);
  }
  return {
    ...kept,
    ...update.clocks,
    seq: update.seq,
    players: update.players ?? state.players,
    view: view as View,
  };
}

/** The players' names by seat, as a game's text takes them. */
export function namesBySeat(players: readonly { seat: number; name: string }[]): string[] {
  const names: string[] = [];
  for (const { seat, name } of players) names[seat] = name;
  return Array.from(names, (name) => name ?? "");
}
