import { isDuel } from "../../games/contract/game.ts";
import { capacity, whyNotStart } from "./seating.ts";
import { people, statusOf, taken } from "./stored/state.ts";
import type { Table } from "./table.ts";

/** How long a quick match of many seats gathers players, once it has enough. */
const COUNTDOWN_MS = 8000;

export function hasBot({ game }: Table): boolean {
  return game.bot !== undefined || game.turn !== undefined;
}

/** How many make a match worth starting: two, unless one may play alone and no bot will come. */
function enoughPlayers(table: Table): number {
  const botWillCome = table.services.botAfterMs > 0 && hasBot(table);
  const wanted = Math.max(table.game.seats.min, botWillCome ? 2 : 1);
  return Math.min(wanted, capacity(table.game, table.room));
}

/** Sets or cancels the two timers by which nobody waits long for a quick match. */
export function planQuickStart(table: Table): void {
  const { room, context, services, game } = table;
  const waiting = room.spec.queue !== null && statusOf(room) === "waiting" && !table.draining &&
    people(room).some(({ member }) => table.audience.get(member.id)?.guest.online);
  const enough = taken(room).length >= enoughPlayers(table);

  if (!waiting || enough || services.botAfterMs === 0 || !hasBot(table)) context.cancelTimer("bot");
  else if (!context.hasTimer("bot")) {
    context.setTimer("bot", services.botAfterMs, { type: "botDue" });
  }

  if (!waiting || !enough || isDuel(game) || whyNotStart(game, room)) {
    context.cancelTimer("countdown");
  } else if (!context.hasTimer("countdown")) {
    context.setTimer("countdown", COUNTDOWN_MS, { type: "countdownEnded" });
    table.audience.notify("countdown", { seconds: COUNTDOWN_MS / 1000 });
  }
}

/** The wait is over: bots take the seats that a match needs, and it begins if it can. */
export function startQuickly(table: Table): void {
  const missing = enoughPlayers(table) - taken(table.room).length;
  for (let count = 0; count < missing; count++) table.seatBot("normal");
  if (!whyNotStart(table.game, table.room)) table.begin();
}
