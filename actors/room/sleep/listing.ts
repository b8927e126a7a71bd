import type { SeatListing } from "../../../protocol/records.ts";
import type { Sleeper } from "./store.ts";

/** How things stand for a player in a room that is asleep, and stays so. */
export function sleepingSeat(sleeper: Sleeper, player: string, uptimeMs: number): SeatListing {
  const { room, game, members, turn, turnEndsMs } = sleeper;
  return {
    room,
    game,
    status: "playing",
    yourTurn: turn === player,
    ...turnEndsMs !== null && { turnMsLeft: Math.max(0, Math.round(turnEndsMs - uptimeMs)) },
    others: members.filter(({ id }) => id !== player).map(({ name }) => name),
  };
}
