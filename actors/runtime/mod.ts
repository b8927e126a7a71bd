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
export { type Clock, systemClock } from "./clock.ts";
export { Queue } from "./queue.ts";
export { ActorSystem, NoAnswerError, type SystemOptions } from "./system.ts";
