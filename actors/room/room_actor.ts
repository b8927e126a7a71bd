import type { Game } from "../../games/contract/game.ts";
import { refuse } from "../../protocol/errors.ts";
import type { Committed } from "../journal/messages.ts";
import { LOBBY } from "../lobby/messages.ts";
import type { Actor, Context, Signal } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import { Bots } from "./bots.ts";
import { Containment } from "./containment.ts";
import { afterRollback, type Input, nextWake, type Room, roomOf } from "./decide/mod.ts";
import type { RoomMessage } from "./messages.ts";
import { Places } from "./places.ts";
import type { RoomState } from "./stored/state.ts";
import { Uncommitted } from "./uncommitted.ts";

const SECRET_LENGTH = 26;
/** With this much held behind a slow commit, the room takes no more requests. */
const MAX_HELD = 20_000;
const RESUMED = { type: "resumed" } as const;

/**
 * The shell round `decide`. Whatever the room says waits until every entry before it is committed,
 * so nobody sees a state that could be rolled back. One batch is in flight at a time, and meanwhile
 * the room plays on, into the next.
 */
export class RoomActor implements Actor<RoomMessage> {
  readonly #context: Context<RoomMessage>;
  readonly #services: Services;
  /** A slow room lives by the server's uptime, and any other by its steady clock. */
  readonly #time: { now(): number };
  #committed: Room;
  /** What the journal is committing, and what has been decided since. */
  #flying: Uncommitted | null = null;
  #waiting: Uncommitted | null = null;
  #current: Room;
  readonly #places: Places;
  readonly #bots: Bots;
  readonly #containment: Containment;
  #watched: Room["presence"]["viewers"] = [];
  #wakeAt = Infinity;
  #suspending = false;
  #stopListening?: () => void;

  constructor(context: Context<RoomMessage>, services: Services, game: Game, stored: RoomState) {
    const { limits: { maxSpectators, maxTimers }, holdMs, botAfterMs } = services;
    const setting = {
      game,
      holdMs,
      botAfterMs,
      maxSpectators,
      secret: services.randomText(SECRET_LENGTH),
    };
    this.#context = context;
    this.#services = services;
    this.#time = stored.spec.slow ? services.uptime : context.clock;
    this.#committed = this.#current = roomOf(setting, stored, this.#time.now());
    this.#places = new Places(context, game.placeKind ?? "place");
    this.#containment = new Containment(this.#current, maxTimers);
    this.#bots = new Bots(context, services, game);
  }

  started(): void {
    const { system, self } = this.#context;
    this.#stopListening = this.#services.pauses.onPause(() => system.send(self, RESUMED));
    this.#context.watch(LOBBY);
    this.#remindAlarm();
    this.#decide({ type: "started" });
    this.#carryOut();
  }

  stopped(): void {
    this.#stopListening?.();
    this.#bots.release();
    this.#remindAlarm();
  }

  receive(message: RoomMessage): void {
    this.#take(message);
    if (this.#context.alive) this.#carryOut();
  }

  #take(message: RoomMessage): void {
    switch (message.type) {
      case "request": {
        if ((this.#waiting?.size ?? 0) < MAX_HELD) {
          const addsBot = message.body.type === "bot";
          return this.#decide(addsBot ? this.#bots.admit(this.#current, message) : message);
        }
        // This refusal shows nothing of the room, so it need not wait.
        const { system, self: from } = this.#context;
        const outcome = refuse("busy");
        return system.send(message.from, { type: "answer", from, ref: message.ref, outcome });
      }
      case "committed":
        return this.#settle(message);
      case "wake":
        this.#wakeAt = Infinity;
        return this.#decide(message);
      case "verdict":
        return this.#places.accept(message) ? this.#decide(message) : undefined;
      case "restarted":
      case "stopped":
        return this.#signal(message);
      case "suspend":
        this.#suspending = true;
        return;
      default:
        return this.#decide(message);
    }
  }

  #decide(input: Input): void {
    const { clock } = this.#context;
    const now = { ms: this.#time.now(), date: clock.date() };
    const decision = this.#containment.decide(this.#current, input, now);
    this.#current = decision.room;
    (this.#waiting ??= new Uncommitted(now.ms)).add(input, decision);
  }

  /** Brings the world in line with the current room, and sends what waits on its way if it can. */
  #carryOut(): void {
    const { system, self, restarts: life } = this.#context;
    // Nobody has heard of what is not yet sent to the journal, and players will ask for it again.
    if (this.#suspending && !this.#flying) return this.#context.stop("moved");
    this.#watchViewers();
    this.#bots.follow(this.#current);
    this.#places.follow(this.#current, this.#time);
    this.#setWake();
    const waiting = this.#waiting;
    if (!waiting || this.#flying) return;
    this.#waiting = null;
    const batch = waiting.batchAfter(this.#committed);
    if (!batch) return this.#release(waiting);
    this.#flying = waiting;
    system.send(this.#services.journal, { type: "append", batch, life, replyTo: self });
  }

  #settle({ outcome, life }: Committed): void {
    if (life !== this.#context.restarts) return;
    const flying = this.#flying!;
    this.#flying = null;
    if (outcome === "rejected") return this.#context.stop("moved");
    if (outcome === "failed") {
      return this.#rollBack([...flying.inputs, ...this.#waiting?.inputs ?? []]);
    }
    this.#release(flying);
    if (flying.moves > 0) {
      this.#services.meter.moved(flying.moves, this.#time.now() - flying.since);
    }
    // Those who came too late hear that the room is gone, and wake it.
    if (this.#committed.sleeping && this.#waiting) this.#release(this.#waiting);
    if (this.#committed.closing) this.#context.stop();
    else if (this.#current.failures > 0) this.#decide({ type: "storeRecovered" });
  }

  #release({ room, outputs }: Uncommitted): void {
    const { system } = this.#context;
    this.#committed = room;
    for (const { to, message, offered } of outputs) {
      if (offered) system.offer(to, message as never);
      else system.send(to, message as never);
    }
  }

  /** The one way to undo: back to the committed room, which then hears all that came since. */
  #rollBack(inputs: readonly Input[]): void {
    this.#current = this.#committed;
    this.#waiting = null;
    this.#decide({ type: "storeFailed" });
    for (const input of inputs) {
      if (input.type !== "storeRecovered") this.#decide(afterRollback(input));
    }
  }

  #signal({ type, address }: Signal): void {
    if (address === LOBBY) {
      if (type === "restarted") this.#decide({ type: "lobbyRestarted" });
    } else if (this.#places.has(address)) this.#places.reset();
    else if (type === "stopped") {
      this.#bots.stopped(address);
      this.#decide({ type: "detach", from: address });
    }
  }

  #remindAlarm(): void {
    if (!this.#current.stored.spec.slow) return;
    this.#context.system.send(this.#services.alarm, { type: "remind" });
  }

  #watchViewers(): void {
    const { viewers } = this.#current.presence;
    if (viewers === this.#watched) return;
    const [was, is] = [this.#watched, viewers].map((all) => new Set(all.map((one) => one.address)));
    for (const address of was.difference(is)) this.#context.unwatch(address);
    for (const address of is.difference(was)) this.#context.watch(address);
    this.#watched = viewers;
  }

  /** A wake that comes too early does no harm, so the timer is only ever brought forward. */
  #setWake(): void {
    const wakeAt = nextWake(this.#current);
    if (wakeAt >= this.#wakeAt) return;
    this.#wakeAt = wakeAt;
    if (!this.#current.stored.spec.slow) this.#services.pauses.watchUntil(wakeAt);
    this.#context.setTimer("wake", Math.max(0, wakeAt - this.#time.now()), {
      type: "wake",
    });
  }
}
