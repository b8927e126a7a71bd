import type { Actor, ActorInfo, Address, Blueprint, Context, Route, StopReason } from "./actor.ts";
import type { Clock } from "./clock.ts";
import { Queue } from "./queue.ts";
import type { Runnable, Scheduler } from "./scheduler.ts";
import type { ActorSystem } from "./system.ts";

const DEFAULT_MAILBOX_LIMIT = 1024;
const DEFAULT_MAX_RESTARTS = 3;
const RESTART_WINDOW_MS = 60_000;

/** What a cell needs of its system that actors must not reach. */
export interface Kernel {
  readonly system: ActorSystem;
  readonly scheduler: Scheduler;
  spawn<Message>(address: Address<Message>, blueprint: Blueprint<Message>, parent: Cell): Cell;
  watch(watcher: Address, target: Address): void;
  unwatch(watcher: Address, target: Address): void;
  crashed(cell: Cell, error: unknown): void;
  restarted(cell: Cell): void;
  stopped(cell: Cell, reason: StopReason, undelivered: number): void;
  moved(cell: Cell, unread: readonly unknown[]): void;
}

/** A timer waits in the mailbox as itself, so that cancelling it works until the last moment. */
class Timer {
  cancel: () => void = () => {};
  constructor(readonly key: string, readonly message: unknown) {}
}

/** Handled ahead of the mailbox whenever there is no actor: begin a life. */
const BEGIN = Symbol("begin");

/**
 * One address: its mailbox, timers and children, and the actor's current life. It is the mailbox's
 * queue rather than having one, so that a message touches one object here and not two.
 */
export class Cell extends Queue<unknown> implements Context<unknown>, Route<unknown>, Runnable {
  alive = true;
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

  constructor(kernel: Kernel, self: Address, blueprint: Blueprint<unknown>, parent: Cell | null) {
    super();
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
    return this.size >= this.#mailboxLimit;
  }

  get timerCount(): number {
    return this.#timers?.size ?? 0;
  }

  get info(): ActorInfo {
    return {
      address: this.self,
      kind: this.#blueprint.kind,
      parent: this.parent?.self ?? null,
      mailbox: this.size,
      processed: this.#processed,
      restarts: this.restarts,
    };
  }

  post(message: unknown): void {
    this.push(message);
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

  run(limit: number): number {
    let handled = 0;
    while (handled < limit && this.alive && (!this.#actor || this.size > 0)) {
      handled++;
      const awaiting = this.#handle(this.#actor ? this.shift() : BEGIN);
      if (awaiting) return handled;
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
    const deliver = (message: unknown): void => {
      if (this.alive && this.restarts === life) this.post(message);
    };
    promise.then(deliver, (error) => deliver(new Rejection(error)));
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
    this.#endLife();
    if (this.parent) this.parent.#children?.delete(this);
    if (reason === "moved" && this.system.remote) return this.#kernel.moved(this, this.#unread());
    const undelivered = this.size;
    this.clear();
    this.#kernel.stopped(this, reason, undelivered);
  }

  /** Empties the mailbox, and returns what others had sent. */
  #unread(): unknown[] {
    return Array.from({ length: this.size }, () => this.shift())
      .filter((mail) => !(mail instanceof Timer || mail instanceof Rejection));
  }

  #wake(): void {
    if (this.#busy) return;
    this.#busy = true;
    this.#kernel.scheduler.ready(this);
  }

  #rest(): void {
    this.#busy = false;
    if (this.alive && (!this.#actor || this.size > 0)) this.#wake();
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
    if (message instanceof Rejection) throw message.error;
    this.#processed++;
    return this.#actor!.receive(message);
  }

  #fail(error: unknown, message: unknown): void {
    if (!this.alive) return;
    this.#kernel.crashed(this, error);
    if (message !== BEGIN && !(message instanceof Rejection)) {
      this.#guarded(() => this.#actor?.failed?.(message));
    }
    const now = this.clock.now();
    this.#failedAt = [...this.#failedAt?.filter((at) => now - at < RESTART_WINDOW_MS) ?? [], now];
    if (this.#failedAt.length > (this.#blueprint.maxRestarts ?? DEFAULT_MAX_RESTARTS)) {
      return this.stop("failed");
    }
    this.#endLife();
    this.restarts++;
    this.#kernel.restarted(this);
  }

  #endLife(): void {
    for (const child of this.#children ?? []) child.stop();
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

/** A piped promise's failure, which takes its turn in the mailbox like any message. */
class Rejection {
  constructor(readonly error: unknown) {}
}
