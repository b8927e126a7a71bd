/** The requests about tournaments. */
import { isRefusal, refuse } from "../../../protocol/errors.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { nameKey } from "../../../protocol/names.ts";
import type { Command } from "../../../protocol/requests.ts";
import { type Task, wait } from "../../runtime/mod.ts";
import { askTournament, overview } from "../../tournament/ask.ts";
import { roomPrefix } from "../../tournament/state.ts";
import type { Caller, Handled } from "../caller.ts";

export function* enroll(caller: Caller, command: Command<"enroll">): Handled<"enroll"> {
  const { system, self } = caller.context;
  const outcome = yield* change(caller, command);
  if (isRefusal(outcome)) return outcome;
  const id = yield* wait(caller.services.store.findTournament(nameKey(outcome.tournament)));
  if (id === null) return refuse("no_such_tournament", undefined, outcome);
  if (outcome.status === "over") {
    // One who was away when it ended would otherwise wait for ever.
    const values = { tournament: outcome.tournament };
    system.send(self, { type: "notify", code: "tournament_over", values });
  }
  const prefix = roomPrefix({ id });
  if (outcome.status === "playing") yield* returnToMatch(caller, prefix);
  return { ...outcome, roomPrefix: prefix };
}

/** Only a match that has yet to begin calls its players. The `join` runs once `enroll` is answered. */
function* returnToMatch({ player, room, wire }: Caller, prefix: string): Task {
  if (room.name !== null) return;
  const seats = yield* player.ask({ type: "seats" });
  const running = isRefusal(seats)
    ? undefined
    : seats.items.find(({ room, status }) => status === "playing" && room.startsWith(prefix));
  if (running) wire.submit({ type: "join", room: running.room });
}

export const withdraw = change;

function* change(
  { context: { system }, services, player }: Caller,
  { type, tournament }: Command<"enroll" | "withdraw">,
): Handled<"withdraw"> {
  const { id, name } = player.identity!;
  const listing = yield* wait(askTournament(system, services, tournament, { type, id, name }));
  return isRefusal(listing)
    ? listing
    : { tournament: listing.name, game: listing.game, status: listing.status };
}

export function* standings(
  { context: { system }, services }: Caller,
  { tournament, boards }: Command<"standings">,
): Handled<"standings"> {
  const shown = yield* wait(overview(system, services, tournament, boards ? "open" : "none"));
  return isRefusal(shown) ? shown : { ...shown, next: null };
}

export function* tournaments(
  { services }: Caller,
  { cursor }: Command<"tournaments">,
): Handled<"tournaments"> {
  const from = Number(cursor ?? 0);
  if (!Number.isSafeInteger(from) || from < 0) return refuse("bad_request", "bad_cursor");
  const end = from + LIMITS.pageSize;
  const all = yield* wait(services.store.tournaments(end + 1));
  return {
    items: all.slice(from, end).map(({ listing }) => listing),
    next: end < all.length ? String(end) : null,
  };
}
