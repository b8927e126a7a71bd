/** A stored room that cannot run, since its game is missing or no longer plays as it did. */
import { getLogger } from "@logtape/logtape";
import { FAULT } from "../../games/engine/match.ts";
import { type Refusal, refuse } from "../../protocol/errors.ts";
import { nameKey } from "../../protocol/names.ts";
import { orElse, RESTARTED } from "../failures.ts";
import { LOBBY } from "../lobby/messages.ts";
import { type Actor, type Blueprint, call, type Context } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import type { Batch, HistoryStore, StoredRoom } from "../store.ts";
import { describeSeat, reportOf } from "./decide/absent.ts";
import { type Room, roomOf } from "./decide/mod.ts";
import { finishedMatch, stateFor, summaryOf } from "./decide/presentation.ts";
import { answerTo, type Inspection, type RoomMessage } from "./messages.ts";
import { loadRoom } from "./recovery.ts";
import type { Entry } from "./stored/entries.ts";
import { people, type RoomState, seatOf, statusOf, taken } from "./stored/state.ts";
import { suspensionOf } from "./stored/suspension.ts";
import { applyWithoutRules, restoreWithoutRules, standIn } from "./stored/without_rules.ts";
import { changesIn } from "./uncommitted.ts";

const log = getLogger(["parlor", "rooms"]);

const RETRY_MS = 2000;

export const SUSPENDED_ROOM = "suspended_room";

export function suspendedRoom(
  services: Services,
  stored: StoredRoom,
  reason: string,
): Blueprint<RoomMessage> {
  const { name } = stored.snapshot.spec;
  log.warn("Room {name} is suspended, with its data intact: {reason}", { name, reason });
  return {
    kind: SUSPENDED_ROOM,
    ...RESTARTED,
    create: (context) => new SuspendedRoom(context, services, stored, reason),
  };
}

/**
 * Keeps the room's name, tells those who come why they cannot play, and lets them go. It adds no
 * input to the match until an operator closes it, so that goes on once a server has its rules again.
 */
class SuspendedRoom implements Actor<RoomMessage> {
  #room: Room;

  constructor(
    private readonly context: Context<RoomMessage>,
    private readonly services: Services,
    stored: StoredRoom,
    private readonly reason: string,
  ) {
    const setting = { ...services, game: standIn(stored.snapshot.spec), secret: "" };
    this.#room = roomOf(setting, restoreWithoutRules(stored), context.clock.now());
  }

  async started(): Promise<void> {
    if (this.context.restarts > 0) {
      const stored = await loadRoom(this.context, this.services, this.#room.stored.spec.id);
      if (!stored || !this.context.alive) return this.context.stop("moved");
      this.#room = { ...this.#room, stored: restoreWithoutRules(stored) };
    }
    await this.#stopClock();
    if (!this.context.alive) return;
    this.context.watch(LOBBY);
    this.#announce();
    const { system } = this.context;
    for (const change of changesIn(this.#room.stored)) system.send(this.services.players, change);
  }

  async receive(message: RoomMessage): Promise<void> {
    const { system, clock } = this.context;
    const suspended = refuse("room_suspended", undefined, { room: this.#room.stored.spec.name });
    switch (message.type) {
      case "request": {
        const { from, player, body } = message;
        if (body.type === "attach") {
          system.send(from, { type: "notify", code: "room_suspended", values: suspended.values });
        }
        const outcome = body.type === "leave" ? await this.#free(player) ?? {} : suspended;
        return system.send(from, answerTo(message, this.context.self, outcome));
      }
      case "decline":
      case "callOff":
      case "mayWhisper":
        return system.send<Refusal>(message.replyTo, refuse("no_such_room"));
      case "peek":
      case "start":
        return system.send<Refusal>(message.replyTo, suspended);
      case "due":
        return await this.#stopClock();
      case "follow":
        return system.send(
          message.from,
          reportOf(this.#room, message.player, { ms: 0, date: clock.date() }),
        );
      case "describeSeat":
        return system.send(message.replyTo, describeSeat(this.#room, message.player, 0));
      case "inspect":
        return system.send(message.replyTo, this.#inspect());
      case "unseat":
        return system.send(message.replyTo, await this.#free(message.player));
      case "close": {
        const batch = await closingBatch(this.services.store, this.#room.stored, clock.date());
        const refusal = await this.#commit(batch);
        system.send(message.replyTo, refusal);
        return refusal ? undefined : this.context.stop();
      }
      case "restarted":
        return this.#announce();
      case "handOver":
        return this.context.stop("moved");
      default:
        // The rest is about those in the room, and nobody is.
    }
  }

  async #stopClock(): Promise<void> {
    const entries = suspensionOf(this.#room.stored, false);
    if (entries.length === 0 || !await this.#record(entries) || !this.context.alive) return;
    this.context.setTimer("retry", RETRY_MS, { type: "due" });
  }

  async #record(entries: readonly Entry[], seating?: Batch["seating"]): Promise<Refusal | null> {
    const stored = entries.reduce(applyWithoutRules, this.#room.stored);
    const refusal = await this.#commit({ room: stored.spec.id, seq: stored.seq, entries, seating });
    if (!refusal) this.#room = { ...this.#room, stored };
    return refusal;
  }

  /** If the match does go on, it finds the player gone, and gives up the seat in its usual way. */
  async #free(player: string): Promise<Refusal | null> {
    const seat = seatOf(this.#room.stored, player);
    const entries = suspensionOf(this.#room.stored, seat !== null);
    const refusal = await this.#record(entries, [{ player, seated: false }]);
    if (refusal || seat === null) return refusal;
    const { stored } = this.#room;
    const seats = stored.seats.with(seat, { ...stored.seats[seat]!, left: true });
    this.#room = { ...this.#room, stored: { ...stored, seats } };
    this.#announce();
    return null;
  }

  /** The handler waits for it, so there is one batch in flight, as for any room. */
  async #commit(batch: Batch | null): Promise<Refusal | null> {
    const { system } = this.context;
    const append = { type: "append", changes: changesIn(this.#room.stored), life: 0 } as const;
    const committed = batch &&
      await call(system, this.services.journal, { ...append, batch }, Infinity).catch(orElse(null));
    if (committed?.outcome === "fenced" && this.context.alive) this.context.stop("moved");
    return committed?.outcome === "saved" ? null : refuse("storage_unavailable");
  }

  #inspect(): Inspection {
    const now = this.#room.stored.match?.now ?? 0;
    const state = stateFor(this.#room, null, now);
    const members = taken(this.#room.stored).map(({ member }) => member);
    return { state, members, lines: [], spectators: [], chat: [], now, suspended: this.reason };
  }

  #announce(): void {
    const summary = { ...summaryOf(this.#room), open: false, suspended: this.reason };
    this.context.system.send(LOBBY, { type: "room", summary });
  }
}

/** Closes a room without its rules. A match that has no record ends here. Null if the store is away. */
export async function closingBatch(
  store: HistoryStore,
  room: RoomState,
  date: number,
): Promise<Batch | null> {
  const { spec, seq, header, match } = room;
  const key = nameKey(spec.name);
  const latest = await store.matches({ room: key, limit: 1 }).catch(orElse(null));
  if (!latest) return null;
  const closing = { room: spec.id, seq, entries: [], closes: true, lapses: spec.for && key };
  if (statusOf(room) !== "playing" || latest.items[0]?.id === header!.id) return closing;
  const halted: Entry = { type: "halted", at: match!.now, reason: FAULT };
  const finished = [finishedMatch(applyWithoutRules(room, halted), date)];
  const result = { match: header!.id, time: date };
  const news = people(room).map(({ member }) => ({ player: member.id, ...result }));
  return { ...closing, seq: seq + 1, entries: [halted], finished, news };
}
