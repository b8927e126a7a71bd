import { getLogger } from "@logtape/logtape";
import type { Game } from "../../games/contract/game.ts";
import { digestOfLeaf } from "../../games/guard/digest.ts";
import { guardOf } from "../../games/guard/guarded.ts";
import { refuse } from "../../protocol/errors.ts";
import type { Committed, JournalMessage } from "../journal/messages.ts";
import { LOBBY } from "../lobby/messages.ts";
import type { Actor, Address, Context, Route, Signal } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import { Bots } from "./bots.ts";
import { Containment } from "./containment.ts";
import type { Now } from "./decide/draft.ts";
import {
  afterRollback,
  type Decision,
  type Input,
  isCrowded,
  nextDueAt,
  type Room,
  roomOf,
} from "./decide/mod.ts";
import { answerTo, type Follow, isWayInOrOut, type Request, type RoomMessage } from "./messages.ts";
import { Places } from "./places.ts";
import { hasClocks, type Restored } from "./stored/state.ts";
import { changesBy, changesIn, Uncommitted } from "./uncommitted.ts";

const log = getLogger(["parlor", "room"]);

const SECRET_LENGTH = 26;
/** With this much held behind a slow commit, the room takes no more requests. */
const MAX_HELD = 20_000;
/** The clocks in an update that has waited this long for its commit are told again. */
const LATE_MS = 1000;
/** How much a room may compute beyond its share before it must rest. No one decision counts for more. */
const CREDIT_MS = 250;
/** A room counts as slowed for this long after its last rest. */
const SLOWED_MS = 5000;
/** A room that has computed for this long is given a snapshot, so that recovery need not. */
const SNAPSHOT_AFTER_MS = 500;
const RESUMED = { type: "resumed" } as const;
const BEAT = { type: "beat" } as const;

/**
 * The shell round `decide`. Whatever the room says waits until every entry before it is committed,
 * so nobody sees a state that could be rolled back. One batch is in flight at a time, and meanwhile
 * the room plays on, into the next.
 */
export class RoomActor implements Actor<RoomMessage> {
  /** A slow room lives by the server's uptime, and any other by its steady clock. */
  readonly #time: { now(): number };
  #committed: Room;
  /** The batch that the journal is committing. */
  #inFlight: Uncommitted | null = null;
  /** What has been decided since. */
  #next: Uncommitted | null = null;
  #current: Room;
  readonly #journal: Route<JournalMessage>;
  /** Most rooms never need these two. */
  #places: Places | null = null;
  #bots: Bots | null = null;
  readonly #containment: Containment;
  /** As it was when the viewers were last watched. */
  #presence: Room["presence"] | null = null;
  #dueAt = Infinity;
  /** When its last batch went to the journal. */
  #beatAt = -Infinity;
  /** What it has computed beyond its share, as of its last decision. */
  #debtMs = 0;
  #decidedAt = 0;
  #workedMs = 0;
  #handingOver = false;
  #stopListening?: () => void;

  constructor(
    private readonly context: Context<RoomMessage>,
    private readonly services: Services,
    game: Game,
    { room: stored, chat }: Restored,
  ) {
    const { limits: { maxSpectators, maxTimers }, holdMs, botAfterMs } = services;
    const setting = {
      game,
      holdMs: game.holdMs ?? holdMs,
      botAfterMs,
      maxSpectators,
      secret: services.randomText(SECRET_LENGTH),
    };
    this.#time = stored.spec.slow ? services.uptime : context.clock;
    this.#committed = this.#current = roomOf(setting, stored, this.#time.now(), chat);
    this.#journal = context.system.route(services.journal);
    this.#containment = new Containment(this.#current, maxTimers);
  }

  started(): void {
    const { system, self } = this.context;
    this.#stopListening = this.services.pauses.onPause(() => system.send(self, RESUMED));
    this.context.watch(LOBBY);
    this.#remindAlarm();
    // While it slept, its players' actors had nothing to follow.
    const { stored } = this.#current;
    if (stored.seq > 0 && (stored.spec.slow || stored.spec.challenge || stored.rival)) {
      for (const change of changesIn(stored)) system.send(this.services.players, change);
    }
    this.#decide({ type: "started" });
    this.#carryOut();
  }

  stopped(): void {
    this.#stopListening?.();
    this.#bots?.release();
    this.#remindAlarm();
  }

  receive(message: RoomMessage): void | Promise<void> {
    if (this.#sharesLimit(message)) return this.#decideSoon(message);
    this.#take(message);
    if (this.context.alive) this.#carryOut();
  }

  /** A move of an added game waits for the end of the turn, unless that would hold up more mail. */
  #sharesLimit(message: RoomMessage): message is Request {
    const { game } = this.#current.setting;
    return message.type === "request" && message.body.type === "act" && !this.#next &&
      !!guardOf(game) && !game.tick && !this.context.hasMail;
  }

  async #decideSoon(input: Input): Promise<void> {
    const [{ system }, now] = [this.context, this.#now()];
    const [decision, tookMs] = await this.#containment.decideSoon(
      system,
      this.#current,
      input,
      now,
    );
    if (!this.context.alive) return;
    // The guard's stopwatch runs on through a pause of the process, and the room's clock does not.
    this.#adopt(input, decision, now, Math.min(tookMs, this.#time.now() - now.ms));
    this.#carryOut();
  }

  #take(message: RoomMessage): void {
    switch (message.type) {
      case "request": {
        if ((this.#next?.size ?? 0) < MAX_HELD || isWayInOrOut(message.body)) {
          const addsBot = message.body.type === "bot";
          return this.#decide(addsBot ? this.#needBots().admit(this.#current, message) : message);
        }
        // This refusal shows nothing of the room, so it need not wait.
        const { system, self: from } = this.context;
        return system.send(message.from, answerTo(message, from, refuse("busy")));
      }
      case "committed":
        return this.#settle(message);
      // A slow room's time may have run on through a pause, which its timer has not.
      case "resumed":
      case "due":
        this.#dueAt = Infinity;
        return this.#decide(message);
      case "verdict":
        return this.#places?.accept(message) ? this.#decide(message) : undefined;
      case "restarted":
      case "stopped":
        return this.#signal(message);
      case "beat":
        this.#beatAt = -Infinity;
        return;
      case "handOver":
        this.#decide({ type: "stopping" });
        this.#carryOut();
        this.#handingOver = true;
        return;
      default:
        return this.#decide(message);
    }
  }

  #now(): Now {
    return { ms: this.#time.now(), date: this.context.clock.date() };
  }

  #decide(input: Input): void {
    const now = this.#now();
    const decision = this.#containment.decide(this.#current, input, now);
    this.#adopt(input, decision, now, this.#time.now() - now.ms);
  }

  #adopt(input: Input, decision: Decision, now: Now, tookMs: number): void {
    this.#current = decision.room;
    (this.#next ??= new Uncommitted(now.ms, now.date)).add(input, decision);
    if (tookMs > 1) this.context.system.noteCostly();
    if (input.type !== "overworked") this.#charge(now.ms, tookMs);
  }

  /** A room that takes more than its share of the loop rests, so that it slows nobody else. */
  #charge(nowMs: number, workedMs: number): void {
    const { roomShare } = this.services.load;
    const paidMs = (nowMs - this.#decidedAt) * roomShare;
    this.#debtMs = Math.max(0, this.#debtMs - paidMs) + Math.min(workedMs, CREDIT_MS);
    this.#decidedAt = nowMs;
    this.#workedMs += workedMs;
    const restMs = (this.#debtMs - CREDIT_MS) / roomShare - workedMs;
    const { slowed, clock: { since }, stored: { spec: { name, game } } } = this.#current;
    if (restMs < 1 || since === null || since > nowMs) return;
    if (!slowed) {
      const words = "Room {name} of {game} needs more than its share of the server, and is slowed";
      log.warn(words, { name, game });
    }
    this.context.setTimer("slowed", restMs + SLOWED_MS, { type: "eased" });
    this.#decide({ type: "overworked", restMs });
  }

  /** On a busy node a crowd's moves gather for a while, so that each viewer gets one write for many. */
  #awaitsBeat(): boolean {
    if (!isCrowded(this.#current)) return false;
    if (this.context.hasTimer("beat")) return true;
    const now = this.context.clock.now();
    const slot = digestOfLeaf(this.#current.stored.spec.id);
    const waitMs = this.services.load.untilCrowdBeat(slot, this.#beatAt, now);
    if (waitMs > 0) this.context.setTimer("beat", waitMs, BEAT);
    else this.#beatAt = now;
    return waitMs > 0;
  }

  /** Brings the world in line with the current room, and sends what waits on its way if it can. */
  #carryOut(): void {
    const { self, restarts: life } = this.context;
    // Nobody has heard of what is not yet sent to the journal, and players will ask for it again.
    if (this.#handingOver && !this.#inFlight) return this.context.stop("moved");
    const retries = this.#current.failures > 0 && this.context.hasTimer("retry");
    const next = this.#inFlight || retries || !this.#next || this.#awaitsBeat() ? null : this.#next;
    if (next && this.#current.untold) this.#decide(BEAT);
    const room = this.#current;
    if (room.presence !== this.#presence) this.#followPresence(room);
    if (room.stored.match?.tickets) this.#places ??= new Places(this.context, room.setting.game);
    this.#bots?.follow(room);
    this.#places?.follow(room, this.#time);
    this.#setTimer();
    if (!next) return;
    this.#next = null;
    const batch = next.batchAfter(
      this.#committed,
      this.services.uptime,
      this.#workedMs >= SNAPSHOT_AFTER_MS || undefined,
    );
    if (!batch) return this.#release(next);
    if (batch.urgent) this.#workedMs = 0;
    this.#inFlight = next;
    const changes = changesBy(batch, next.room.stored);
    this.#journal.send({
      type: "append",
      batch,
      changes,
      life,
      onBeat: isCrowded(room),
      replyTo: self,
    });
  }

  #settle({ outcome, life, sentAt }: Committed): void {
    this.services.load.noteWait(this.context.clock.now() - sentAt);
    if (life !== this.context.restarts) return;
    const settled = this.#inFlight!;
    this.#inFlight = null;
    if (outcome === "fenced") return this.context.stop("moved");
    if (outcome === "failed") {
      return this.#rollBack([...settled.inputs, ...this.#next?.inputs ?? []]);
    }
    this.#release(settled);
    const { moves, since } = settled;
    const tookMs = this.#time.now() - since;
    if (moves > 0) this.services.meter.moved(moves, tookMs);
    // A closing room makes no entries, so what it has said since needs no commit: those who came too
    // late hear that it is gone, and wake it if it sleeps.
    if (this.#committed.closing && this.#next) this.#release(this.#next);
    if (this.#committed.closing) this.context.stop();
    else if (this.#current.failures > 0) this.#decide({ type: "storeRecovered" });
    // Telling everyone the clocks again would tell them of a secret input.
    const { stored, setting: { game } } = this.#current;
    if (tookMs > LATE_MS && hasClocks(stored) && !game.secretTurn && this.context.alive) {
      this.#decide(RESUMED);
    }
  }

  #release({ room, outputs }: Uncommitted): void {
    const { system } = this.context;
    this.#committed = room;
    for (const { to, message, offered } of outputs) {
      if (offered) system.offer(to, message as never);
      else system.send(to, message as never);
    }
  }

  /** The one way to undo: back to the committed room, which then hears all that came since. */
  #rollBack(inputs: readonly Input[]): void {
    this.#current = this.#committed;
    this.#next = null;
    this.#decide({ type: "storeFailed" });
    for (const input of inputs) {
      if (input.type !== "storeRecovered" && input.type !== "overworked") {
        this.#decide(afterRollback(input));
      }
    }
    // What nobody can be refused, such as the end of a faulty game, is tried again after the backoff.
    if (!this.#next!.batchAfter(this.#committed, this.services.uptime)) return;
    const backoffMs = this.#current.deadlines.backoff - this.#time.now();
    this.context.setTimer("retry", backoffMs, { type: "due" });
  }

  #signal({ type, address }: Signal): void {
    if (address === LOBBY) {
      if (type === "restarted") this.#decide({ type: "lobbyRestarted" });
    } else if (this.#places?.has(address)) this.#places.reset();
    else if (this.#current.presence.followers.some(({ from }) => from === address)) {
      if (type === "stopped") {
        this.#decide({ type: "unfollow", from: address as Follow["from"], player: "" });
      }
    } else if (type === "stopped") {
      this.#bots?.stopped(address);
      this.#decide({ type: "detach", from: address });
    }
  }

  #remindAlarm(): void {
    const { slow, dropIn } = this.#current.stored.spec;
    if (slow || dropIn) this.context.system.send(this.services.alarm, { type: "remind" });
  }

  #followPresence({ presence, stored }: Room): void {
    const [was, is] = [this.#presence, presence]
      .map((each) =>
        new Set<Address>(
          each && [
            ...each.viewers.map(({ address }) => address),
            ...each.followers.map(({ from }) => from),
          ],
        )
      );
    for (const address of was.difference(is)) this.context.unwatch(address);
    for (const address of is.difference(was)) this.context.watch(address);
    this.#presence = presence;
    if (stored.seats.some((seat) => seat?.member.bot)) this.#needBots();
  }

  #needBots(): Bots {
    return this.#bots ??= new Bots(this.context, this.services, this.#current.setting.game);
  }

  /** A timer that fires too early does no harm, so the timer is only ever brought forward. */
  #setTimer(): void {
    const dueAt = nextDueAt(this.#current);
    if (dueAt >= this.#dueAt) return;
    this.#dueAt = dueAt;
    if (!this.#current.stored.spec.slow) this.services.pauses.watchUntil(dueAt);
    this.context.setTimer("due", Math.max(0, dueAt - this.#time.now()), {
      type: "due",
    });
  }
}
