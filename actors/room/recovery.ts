/** How a room comes to life: from a state in hand, or after a crash from its journal. */
import { type Game, isRefusal } from "../../games/contract/game.ts";
import { type Actor, type Blueprint, call, type Context, NoAnswerError } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import type { StoredRoom } from "../store.ts";
import { RESTARTED } from "../supervision.ts";
import type { RoomMessage } from "./messages.ts";
import { RoomActor } from "./room_actor.ts";
import type { RoomState } from "./stored/state.ts";
import { applyEntry } from "./stored/apply_entry.ts";

const LOAD_TIMEOUT_MS = 2000;

export function roomActor(
  services: Services,
  game: Game,
  first: RoomState,
): Blueprint<RoomMessage> {
  const { id } = first.spec;
  return {
    kind: "room",
    ...RESTARTED,
    create: (context) =>
      context.restarts === 0
        ? new RoomActor(context, services, game, first)
        : reloaded(context, services, game, id),
  };
}

/** Plays the entries since the snapshot. Throws if the rules no longer accept one. */
export function restoreRoom(game: Game, { snapshot, entries }: StoredRoom): RoomState {
  return entries.reduce((room, entry) => {
    const next = applyEntry(game, room, entry);
    if (isRefusal(next)) throw new Error(`the rules refuse entry ${room.seq + 1}: ${next.refused}`);
    return next.state;
  }, snapshot);
}

/** Reads a room through the journal, and so after its last batch, for as long as that takes. */
export async function loadRoom(
  context: Pick<Context<never>, "alive" | "system">,
  { journal }: Services,
  room: string,
): Promise<StoredRoom | null> {
  while (context.alive && context.system.has(journal)) {
    try {
      return await call(context.system, journal, { type: "load", room }, LOAD_TIMEOUT_MS);
    } catch (error) {
      if (!(error instanceof NoAnswerError)) throw error;
    }
  }
  return null;
}

/** While it loads, the mailbox keeps what comes in. */
function reloaded(
  context: Context<RoomMessage>,
  services: Services,
  game: Game,
  id: string,
): Actor<RoomMessage> {
  let room: RoomActor;
  return {
    async started(): Promise<void> {
      const stored = await loadRoom(context, services, id);
      if (!stored || !context.alive) return context.stop("moved");
      room = new RoomActor(context, services, game, restoreRoom(game, stored));
      room.started();
    },
    receive: (message) => room.receive(message),
    stopped: () => room?.stopped(),
  };
}
