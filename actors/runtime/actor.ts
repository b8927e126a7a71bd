import type { Clock } from "./clock.ts";
import type { ActorSystem } from "./system.ts";
import type { Task } from "./task.ts";

/** An actor's name. It is a plain string, typed by the messages that the actor takes. */
export type Address<Message = never> = string & { readonly takes?: (message: Message) => void };

/**
 * Why an actor is no more. After `moved` another may take its address, here or on another node; in
 * a system with a {@link Remote}, watchers other than its parent hear only `restarted`, once one has.
 * `unknown` is for an address at which nobody was.
 */
export type StopReason = "done" | "failed" | "moved" | "unknown";

/** What a watcher is told of the actor that it watches. */
export type Signal =
  /** It has forgotten what it was told, or messages were lost on the way: tell it again. */
  | { readonly type: "restarted"; readonly address: Address }
  | { readonly type: "stopped"; readonly address: Address; readonly reason: StopReason };

/**
 * The way to one address, for a sender that uses it often. It does what the system's `send` and
 * `offer` do, without looking the address up each time. It is local: never put one in a message.
 */
export interface Route<Message> {
  /** As {@link ActorSystem.send}. */
  send(message: Message): void;
  /** As {@link ActorSystem.offer}. */
  offer(message: Message): boolean;
}

/** The behaviour of one life of an actor. No two of its methods ever overlap, even if they await. */
export interface Actor<Message> {
  /** Runs before the first message. */
  started?(): void | Promise<void>;
  /** Handles one message, to its end. */
  receive(message: Message): void | Promise<void>;
  /** A last chance to refuse the message whose handler threw. */
  failed?(message: Message): void;
  /** Offers were turned down, here or from another node. It is called once for a run of them. */
  overflowed?(): void;
  /** This life is over: the actor was stopped, or is about to be restarted. */
  stopped?(): void;
}

/** How to make and supervise actors of one kind. */
export interface Blueprint<Message> {
  /** What operators see it listed as. */
  readonly kind: string;
  /** Called for each life. */
  create(context: Context<Message>): Actor<Message>;
  /** The depth at which `offer` is turned down. 1024 by default. */
  readonly mailboxLimit?: number;
  /** How many failures within a minute are met with a restart. 3 by default. */
  readonly maxRestarts?: number;
  /** The pause before the second restart within a minute. It doubles, up to 2 s. 0 by default. */
  readonly backoffMs?: number;
  /** Past `maxRestarts`, the failure becomes its parent's, or with no parent the system's. */
  readonly escalates?: boolean;
  /** Its children and watches outlast a restart: they are not lost for a fault of its own. */
  readonly keepsChildren?: boolean;
}

/** An actor's handle on itself. */
export interface Context<Message> {
  /** Its address. */
  readonly self: Address<Message>;
  /** The system that it lives in. */
  readonly system: ActorSystem;
  /** The system's clock. */
  readonly clock: Clock;
  /** How often it has been restarted. */
  readonly restarts: number;
  /** False once it has been stopped for good. */
  readonly alive: boolean;
  /** Whether any message waits. */
  readonly hasMail: boolean;
  /** Delivers `message` later, in place of any timer with this key. */
  setTimer(key: string, delayMs: number, message: Message): void;
  /** The timer is never delivered, even if it has fired and waits in the mailbox. */
  cancelTimer(key: string): void;
  /** Whether a timer with this key is yet to be delivered. */
  hasTimer(key: string): boolean;
  /** Delivers a promise's value as a message, if this life lasts. A rejection is a failure. */
  pipe(promise: Promise<Message>): void;
  /** Delivers `message` in the next turn of the event loop, once sockets have had theirs. */
  nextTurn(message: Message): void;
  /** Delivers `message` in the scheduler's background lane, in line with other actors of its kind. */
  inBackground(message: Message): void;
  /**
   * Gives itself a message from outside any handler, as from a socket's callback. If it is at rest,
   * that may be handled before this returns, which spares a hop.
   */
  deliverNow(message: Message): void;
  /** Runs a task up to its first wait. Each later step takes its turn in the mailbox. */
  start(task: Task): void;
  /** Starts a child, which ends with this life. */
  spawn<Child>(address: Address<Child>, blueprint: Blueprint<Child>): Address<Child>;
  /** Asks for a {@link Signal} when that actor restarts or stops, or at once if it is not there. */
  watch(address: Address): void;
  /** Asks for no more signals. One that is already in the mailbox still arrives. */
  unwatch(address: Address): void;
  /** Ends the actor, with its children and timers. What is in its mailbox is not delivered. */
  stop(reason?: StopReason): void;
}

/** An actor, as operators see it. */
export interface ActorInfo {
  /** Where it is. */
  readonly address: string;
  /** From its blueprint. */
  readonly kind: string;
  /** The address of the actor that spawned it. */
  readonly parent: string | null;
  /** Messages that wait. */
  readonly mailbox: number;
  /** Messages handled so far. */
  readonly processed: number;
  /** How often it was restarted. */
  readonly restarts: number;
}

/** The way to actors that are not in this system. */
export interface Remote {
  /** Takes a message for delivery elsewhere. False if the address cannot be elsewhere. */
  send(address: Address, message: unknown): boolean;
  /** The same for a message that is to be offered where it arrives. Without this, it is sent. */
  offer?(address: Address, message: unknown): boolean;
  /**
   * Undertakes to call {@link ActorSystem.signal} about an address that now has watchers here.
   * False if the address cannot be elsewhere.
   */
  watch(address: Address): boolean;
  /** The address has lost its last watcher here. */
  unwatch(address: Address): void;
  /** An actor of this system restarted or stopped. */
  signalled(signal: Signal): void;
}
