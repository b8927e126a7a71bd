/** Keeps a view up to date from events. Browsers load this, so it imports only types. */
import type { Event, Player, Shot, View } from "./schema.ts";

export function patch(view: View, event: Event): View {
  if (event.type === "report") return view;
  const next = { ...view, turn: event.turn, msLeft: event.msLeft };
  if (event.type === "revealed") return { ...next, ships: event.ships };
  const player = view.players[event.seat];
  if (event.type !== "shot") {
    const changed = event.type === "out" ? afterLeaving(player) : afterSkipping(player);
    return { ...next, players: view.players.with(event.seat, changed) };
  }
  const { type: _type, turn: _turn, msLeft: _msLeft, ...shot } = event;
  const sunk = view.fleet.find(({ ship }) => shot.outcome === "sunk" && ship === shot.ship);
  return {
    ...next,
    shots: [...view.shots, shot],
    players: view.players.with(shot.seat, afterFiring(player, shot, sunk?.points ?? 0)),
    fleet: view.fleet.map((kind) => kind === sunk ? { ...kind, sunk: kind.sunk + 1 } : kind),
  };
}

export function afterFiring(player: Player, { outcome, ship }: Shot, points: number): Player {
  return {
    ...player,
    fired: player.fired + 1,
    left: player.left - 1,
    score: player.score + points,
    sunk: outcome === "sunk" && ship ? [...player.sunk, ship] : player.sunk,
  };
}

export function afterSkipping(player: Player): Player {
  return { ...player, left: player.left - 1 };
}

export function afterLeaving(player: Player): Player {
  return { ...player, left: 0, out: true };
}
