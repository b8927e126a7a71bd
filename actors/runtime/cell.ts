import type { Actor, ActorInfo, Address, Blueprint, Context, StopReason } from "./actor.ts";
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

/** One address: its mailbox, timers and children, and the actor's current life. */
export class Cell implements Context<unknown>, Runnable {
  readonly self: Address<unknown>;
  readonly parent: Cell | null;
  restarts = 0;
  alive = true;
  readonly #kernel: Kernel;
  readonly #blueprint: Blueprint<unknown>;
  readonly #mailbox = new Queue<unknown>();
  /** Null until the life's first visit, so that spawning runs none of the child's code. */
  #actor: Actor<unknown> | null = null;
  /** In the scheduler's line, running, or awaiting: new mail needs no wake-up. */
  #busy = false;
  #processed = 0;
  #timers: Map<string, Timer> | null = null;
  #children: Set<Cell> | null = null;
  #failedAt: number[] | null = null;

  constructor(kernel: Kernel, self: Address, blueprint: Blueprint<unknown>, parent: Cell | null) {
    this.#kernel = kernel;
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
    return this.#mailbox.size >= (this.#blueprint.mailboxLimit ?? DEFAULT_MAILBOX_LIMIT);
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

  run(limit: number): number {
    let handled = 0;
    while (handled < limit && this.alive && (!this.#actor || this.#mailbox.size > 0)) {
      handled++;
      const awaiting = this.#handle(this.#actor ? this.#mailbox.shift() : BEGIN);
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
    const undelivered = this.#mailbox.size;
    this.#mailbox.clear();
    this.#kernel.stopped(this, reason, undelivered);
  }

  /** Empties the mailbox, and returns what others had sent. */
  #unread(): unknown[] {
    return Array.from({ length: this.#mailbox.size }, () => this.#mailbox.shift())
      .filter((mail) => !(mail instanceof Timer || mail instanceof Rejection));
  }

  #wake(): void {
    if (this.#busy) return;
    this.#busy = true;
    this.#kernel.scheduler.ready(this);
  }

  #rest(): void {
    this.#busy = false;
    if (this.alive && (!this.#actor || this.#mailbox.size > 0)) this.#wake();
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
      if (!(outcome instanceof Promise)) return false;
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
