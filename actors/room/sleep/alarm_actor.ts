import { ESSENTIAL, orElse } from "../../failures.ts";
import { changed } from "../../player/changed.ts";
import { playerAt } from "../../player/messages.ts";
import type { Actor, Blueprint, Context } from "../../runtime/mod.ts";
import type { Services } from "../../services.ts";
import { wakeRoom } from "../ask.ts";
import type { RoomMessage } from "../messages.ts";
import type { AlarmMessage } from "./messages.ts";
import { HEARTBEAT_MS } from "./uptime.ts";

const ROOMS_PER_ROUND = 50;
const SOON_MS = 1000;

export function alarmActor(services: Services): Blueprint<AlarmMessage> {
  return { kind: "alarm", ...ESSENTIAL, create: (context) => new Alarm(context, services) };
}

/**
 * Keeps the server's uptime, and wakes the sleeping rooms that are due. Each node has one, and the
 * store gives a room to just one of them. Alone, it rests until there has been a slow room.
 */
class Alarm implements Actor<AlarmMessage> {
  #roundAt = Infinity;
  /** A slow room has run here. */
  #wanted = false;
  #stopListening?: () => void;

  constructor(
    private readonly context: Context<AlarmMessage>,
    private readonly services: Services,
  ) {}

  started(): void {
    this.#stopListening = this.services.pauses.onPause(() => this.#plan(0));
    if (this.context.restarts > 0) this.#plan(SOON_MS);
  }

  stopped(): void {
    this.#stopListening?.();
  }

  async receive(message: AlarmMessage): Promise<void> {
    if (message.type === "round") {
      if (await this.#round().catch(orElse("failed"))) this.#plan(SOON_MS);
    } else {
      this.#wanted = true;
      this.#plan(this.services.uptime.counted ? SOON_MS : 0);
    }
  }

  async #round(): Promise<void> {
    const { store, uptime } = this.services;
    const { system, clock } = this.context;
    this.#roundAt = Infinity;
    if (!uptime.counted && this.#wanted) await store.countDowntime(clock.date());
    else if (!uptime.counted && !system.remote) return;
    if (await uptime.beat()) this.#showClocks();
    // By the calendar, so that a pause in the rest of this round does not put the next beat off.
    const nextBeat = clock.date() + HEARTBEAT_MS;
    const next = await store.nextToWake(ROOMS_PER_ROUND);
    const due = next.filter(({ wakeMs }) => wakeMs <= uptime.now());
    const refusals = await Promise.all(due.map(({ key }) => wakeRoom(system, key)));
    const untilNextMs = (next[0]?.wakeMs ?? Infinity) - uptime.now();
    const untilBeatMs = Math.min(HEARTBEAT_MS, nextBeat - clock.date());
    this.#plan(refusals.some(Boolean) ? SOON_MS : Math.min(untilBeatMs, untilNextMs));
  }

  /** The clocks that clients show of slow matches have run on meanwhile. */
  #showClocks(): void {
    const { system } = this.context;
    for (const { kind, address } of system.actors()) {
      if (kind === "room") system.send<RoomMessage>(address, { type: "resumed" });
      if (kind === "player") system.send(address, changed(playerAt(address, system.node)));
    }
  }

  /** A round is only ever brought forward. */
  #plan(afterMs: number): void {
    const roundAt = this.context.clock.now() + afterMs;
    if (roundAt >= this.#roundAt) return;
    this.#roundAt = roundAt;
    this.context.setTimer("round", Math.max(0, afterMs), { type: "round" });
  }
}
