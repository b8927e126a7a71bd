/**
 * The actor runtime. An actor is an object with a mailbox. It handles one message at a time, and
 * nothing else touches its state, so it needs no lock. This is a whole program: a cloakroom that
 * gives out numbered hooks, and takes a hook back after a minute.
 *
 * ```ts
 * import { ActorSystem, type Address, type Blueprint, call } from "./mod.ts";
 *
 * // 1. Say what the actor takes. Messages are plain data. One that wants an answer has `replyTo`.
 * type Message =
 *   | { type: "take"; replyTo: Address<number | "full"> }
 *   | { type: "giveBack"; hook: number };
 *
 * // 2. Say how to make it. `create` runs once for each life, so a restart begins from clean state.
 * const cloakroom: Blueprint<Message> = {
 *   kind: "cloakroom",
 *   create(context) {
 *     const free = [1, 2];
 *     return {
 *       receive(message) {
 *         if (message.type === "giveBack") return void free.push(message.hook);
 *         const hook = free.shift();
 *         // A timer is a message to oneself, and so waits its turn like any other.
 *         if (hook) context.setTimer(`hook ${hook}`, 60_000, { type: "giveBack", hook });
 *         context.system.send(message.replyTo, hook ?? "full");
 *       },
 *     };
 *   },
 * };
 *
 * // 3. Start it at an address, and talk to it. `call` sends a message and waits for the answer.
 * const system = new ActorSystem();
 * const address = system.spawn("cloakroom", cloakroom);
 * const take = () => call(system, address, { type: "take" });
 * console.log(await Promise.all([take(), take(), take()])); // [1, 2, "full"]
 * system.shutdown();
 * ```
 *
 * Three asked at once, and no two got the same hook, because the mailbox put them in a line. A
 * treasure room (`room/place_actor.ts`) is the same idea in the product. The rest is what a server
 * needs beside that:
 *
 * - **Waiting.** A handler may be `async`, and the actor then gets no mail until it is done. To go
 *   on taking mail meanwhile, write a {@link Task} and give it to `context.start`.
 * - **Failure.** An exception ends the actor's life, with its timers and tasks. A new life begins at
 *   the same address, with the mail that was waiting. Whoever has called `context.watch` on it gets
 *   a {@link Signal}, and tells it again what it has forgotten.
 * - **Load.** `offer` is turned down by a full mailbox, and `send` never is. Work that can wait,
 *   such as a bot's thinking, goes through `context.inBackground`, so that it delays no move.
 * - **Time.** All of it comes from a {@link Clock}, so a test runs a day in a moment.
 * - **Place.** An address is a string, so with a {@link Remote} the actor may be on another machine.
 *
 * To read on, take `actor.ts` for the contracts, `cell.ts` for one actor's mailbox and lives,
 * `scheduler.ts` for whose turn it is, and `system.ts` for what joins them.
 *
 * @module
 */
export type {
  Actor,
  ActorInfo,
  Address,
  Blueprint,
  Context,
  Remote,
  Route,
  Signal,
  StopReason,
} from "./actor.ts";
export { call } from "./call.ts";
export { type Clock, systemClock } from "./clock.ts";
export type { BackgroundTask } from "./scheduler.ts";
export { Queue } from "./queue.ts";
export { RunningClock } from "./running_clock.ts";
export { type Task, wait } from "./task.ts";
export { TokenBucket } from "./token_bucket.ts";
export type { Passage, Travel } from "./travel.ts";
export { ActorSystem, NoAnswerError, type SystemOptions } from "./system.ts";
