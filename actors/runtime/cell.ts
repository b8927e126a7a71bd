import type { Actor, ActorInfo, Address, Blueprint, Context, Route, StopReason } from "./actor.ts";
import type { Clock } from "./clock.ts";
import { Queue } from "./queue.ts";
import type { Runnable, Scheduler } from "./scheduler.ts";
import type { ActorSystem } from "./system.ts";
import type { Task } from "./task.ts";

const DEFAULT_MAILBOX_LIMIT = 1024;
const DEFAULT_MAX_RESTARTS = 3;
const RESTART_WINDOW_MS = 60_000;
const LONGEST_BACKOFF_MS = 2000;

/** What a cell needs of its system that actors must not reach. */
export interface Kernel {
  readonly system: ActorSystem;
  readonly scheduler: Scheduler;
  spawn<Message>(address: Address<Message>, blueprint: Blueprint<Message>, parent: Cell): Cell;
  watch(watcher: Address, target: Address): void;
  unwatch(watcher: Address, target: Address): void;
  crashed(cell: Cell, error: unknown): void;
  escalated(cell: Cell, error: unknown): void;
  restarted(cell: Cell, keepsWatches: boolean): void;
  stopped(cell: Cell, reason: StopReason, undelivered: number): void;
  moved(cell: Cell, unread: readonly unknown[]): void;
}

/** A timer waits in the mailbox as itself, so that cancelling it works until the last moment. */
class Timer {
  cancel!: () => void;
  constructor(readonly key: string, readonly message: unknown) {}
}

/** What a life has left to do, which takes its turn in the mailbox and ends with that life. */
class Continuation {
  constructor(readonly life: number, readonly proceed: () => void | Promise<void>) {}
}

/** Handled ahead of the mailbox whenever there is no actor: begin a life. */
const BEGIN = Symbol("begin");

/**
 * One address: its mailbox, timers and children, and the actor's current life.
 */
export class Cell implements Context<unknown>, Route<unknown>, Runnable {
  alive = true;
  readonly #mailbox = new Queue<unknown>();
  /** In the scheduler's line, running, or awaiting: new mail needs no wake-up. */
  #busy = false;
  readonly #mailboxLimit: number;
  readonly #kernel: Kernel;
  behind: Runnable | null = null;
  /** Null until the life's first visit, so that spawning runs none of the child's code. */
  #actor: Actor<unknown> | null = null;
  #processed = 0;
  readonly self: Address<unknown>;
  restarts = 0;
  readonly parent: Cell | null;
  readonly #blueprint: Blueprint<unknown>;
  #timers: Map<string, Timer> | null = null;
  #children: Set<Cell> | null = null;
  #failedAt: number[] | null = null;
  /** Set while it waits to be restarted. */
  #cancelBackoff: (() => void) | null = null;
  #overflowing = false;

  constructor(kernel: Kernel, self: Address, blueprint: Blueprint<unknown>, parent: Cell | null) {
    this.#kernel = kernel;
    this.#mailboxLimit = blueprint.mailboxLimit ?? DEFAULT_MAILBOX_LIMIT;
    this.self = self as Address<unknown>;
    this.#blueprint = blueprint;
    this.parent = parent;
    if (parent) (parent.#children ??= new Set()).add(this);
    this.#wake();
  }

  get system(): ActorSystem {
    return this.#kernel.system;
  }

  get clock(): Clock {
    return this.#kernel.system.clock;
  }

  get full(): boolean {
    return this.#mailbox.size >= this.#mailboxLimit;
  }

  get hasMail(): boolean {
    return this.#mailbox.size > 0;
  }

  get timerCount(): number {
    return this.#timers?.size ?? 0;
  }

  get info(): ActorInfo {
    return {
      address: this.self,
      kind: this.#blueprint.kind,
      parent: this.parent?.self ?? null,
      mailbox: this.#mailbox.size,
      processed: this.#processed,
      restarts: this.restarts,
    };
  }

  post(message: unknown): void {
    this.#mailbox.push(message);
    this.#wake();
  }

  send(message: unknown): void {
    if (this.alive) this.post(message);
    else this.system.send(this.self, message);
  }

  offer(message: unknown): boolean {
    if (!this.alive || this.full) return this.system.offer(this.self, message);
    this.post(message);
    return true;
  }

  deliverNow(message: unknown): void {
    if (!this.alive) return;
    // In a cluster nothing may run before a turn has looked at the lease.
    if (this.#busy || !this.#actor || this.system.remote) return this.post(message);
    this.#busy = true;
    if (!this.#handle(message)) this.#rest();
  }

  /** An offer was turned down. The actor hears of it behind the mail that it has. */
  noteOverflow(): void {
    if (this.#overflowing || !this.#actor?.overflowed) return;
    this.#overflowing = true;
    this.#later(this.restarts, () => {
      this.#overflowing = false;
      this.#actor!.overflowed!();
    });
  }

  run(limit: number): number {
    let handled = 0;
    while (handled < limit && this.#hasWork) {
      handled++;
      const awaiting = this.#handle(this.#actor ? this.#mailbox.shift() : BEGIN);
      if (awaiting) return handled;
      if (limit < Infinity && this.#kernel.scheduler.costly) break;
    }
    this.#rest();
    return handled;
  }

  setTimer(key: string, delayMs: number, message: unknown): void {
    if (!this.alive) return;
    this.cancelTimer(key);
    const timer = new Timer(key, message);
    (this.#timers ??= new Map()).set(key, timer);
    timer.cancel = this.clock.after(delayMs, () => this.post(timer));
  }

  cancelTimer(key: string): void {
    this.#timers?.get(key)?.cancel();
    if (this.#timers?.delete(key) && this.#timers.size === 0) this.#timers = null;
  }

  hasTimer(key: string): boolean {
    return this.#timers?.has(key) ?? false;
  }

  pipe(promise: Promise<unknown>): void {
    const life = this.restarts;
    promise.then((message) => this.#postIn(life, message), (error) => this.#failLater(life, error));
  }

  nextTurn(message: unknown): void {
    const life = this.restarts;
    this.clock.nextTurn(() => this.#postIn(life, message));
  }

  inBackground(message: unknown): void {
    const life = this.restarts;
    this.system.inBackground(this.#blueprint.kind, () => {
      if (this.restarts === life) this.deliverNow(message);
    });
  }

  start(task: Task): void {
    const life = this.restarts;
    const follow = (step: IteratorResult<Promise<unknown>, void>): void => {
      if (step.done) return;
      step.value.then(
        (value) => this.#later(life, () => follow(task.next(value))),
        (error) => this.#later(life, () => follow(task.throw(error))),
      );
    };
    follow(task.next());
  }

  spawn<Child>(address: Address<Child>, blueprint: Blueprint<Child>): Address<Child> {
    const child = this.#kernel.spawn(address, blueprint, this);
    if (!this.alive) child.stop();
    return address;
  }

  watch(address: Address): void {
    if (this.alive) this.#kernel.watch(this.self, address);
  }

  unwatch(address: Address): void {
    this.#kernel.unwatch(this.self, address);
  }

  stop(reason: StopReason = "done"): void {
    if (!this.alive) return;
    this.alive = false;
    this.#cancelBackoff?.();
    this.#endLife();
    if (this.parent) this.parent.#children?.delete(this);
    if (reason === "moved" && this.system.remote) return this.#kernel.moved(this, this.#unread());
    const undelivered = this.#mailbox.size;
    this.#mailbox.clear();
    this.#kernel.stopped(this, reason, undelivered);
  }

  /** Empties the mailbox, and returns what others had sent. */
  #unread(): unknown[] {
    return Array.from({ length: this.#mailbox.size }, () => this.#mailbox.shift())
      .filter((mail) => !(mail instanceof Timer || mail instanceof Continuation));
  }

  #postIn(life: number, mail: unknown): void {
    if (this.alive && this.restarts === life) this.post(mail);
  }

  #later(life: number, proceed: () => void): void {
    this.#postIn(life, new Continuation(life, proceed));
  }

  #failLater(life: number, error: unknown): void {
    this.#later(life, () => {
      throw error;
    });
  }

  get #hasWork(): boolean {
    return this.alive && (this.#actor ? this.#mailbox.size > 0 : !this.#cancelBackoff);
  }

  #wake(): void {
    if (this.#busy) return;
    this.#busy = true;
    this.#kernel.scheduler.ready(this);
  }

  #rest(): void {
    this.#busy = false;
    if (this.#hasWork) this.#wake();
  }

  /** Returns whether the handler awaits, in which case the cell stays busy until it is done. */
  #handle(mail: unknown): boolean {
    let message = mail;
    if (mail instanceof Timer) {
      if (this.#timers?.get(mail.key) !== mail) return false;
      this.cancelTimer(mail.key);
      message = mail.message;
    }
    try {
      const outcome = this.#dispatch(message);
      if (outcome === undefined || !(outcome instanceof Promise)) return false;
      outcome.catch((error) => this.#fail(error, message)).then(() => this.#rest());
      return true;
    } catch (error) {
      this.#fail(error, message);
      return false;
    }
  }

  #dispatch(message: unknown): void | Promise<void> {
    if (message === BEGIN) {
      this.#actor = this.#blueprint.create(this);
      return this.#actor.started?.();
    }
    if (message instanceof Continuation) {
      return message.life === this.restarts ? message.proceed() : undefined;
    }
    this.#processed++;
    return this.#actor!.receive(message);
  }

  #fail(error: unknown, message: unknown): void {
    if (!this.alive) return;
    this.#kernel.crashed(this, error);
    if (message !== BEGIN && !(message instanceof Continuation)) {
      this.#guarded(() => this.#actor?.failed?.(message));
    }
    const now = this.clock.now();
    this.#failedAt = [...this.#failedAt?.filter((at) => now - at < RESTART_WINDOW_MS) ?? [], now];
    const failures = this.#failedAt.length;
    const { maxRestarts = DEFAULT_MAX_RESTARTS, backoffMs, keepsChildren = false } =
      this.#blueprint;
    if (failures > maxRestarts) return this.#giveUp(error);
    this.#endLife(keepsChildren);
    this.restarts++;
    if (backoffMs && failures > 1) this.#backOff(backoffMs * 2 ** (failures - 2));
    this.#kernel.restarted(this, keepsChildren);
  }

  #backOff(delayMs: number): void {
    this.#cancelBackoff = this.clock.after(Math.min(delayMs, LONGEST_BACKOFF_MS), () => {
      this.#cancelBackoff = null;
      this.#wake();
    });
  }

  #giveUp(cause: unknown): void {
    this.stop("failed");
    if (!this.#blueprint.escalates) return;
    const error = new Error(`${this.self} keeps failing`, { cause });
    if (this.parent) this.parent.#failLater(this.parent.restarts, error);
    else this.#kernel.escalated(this, error);
  }

  #endLife(keepsChildren = false): void {
    if (!keepsChildren) { for (const child of this.#children ?? []) child.stop(); }
    this.#overflowing = false;
    const actor = this.#actor;
    this.#actor = null;
    this.#guarded(() => actor?.stopped?.());
    for (const key of this.#timers?.keys() ?? []) this.cancelTimer(key);
  }

  #guarded(hook: () => void): void {
    try {
      hook();
    } catch (error) {
      this.#kernel.crashed(this, error);
    }
  }
}
