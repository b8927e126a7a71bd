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
export { Queue } from "./queue.ts";
export { RunningClock } from "./running_clock.ts";
export { type Task, wait } from "./task.ts";
export { TokenBucket } from "./token_bucket.ts";
export type { Passage, Travel } from "./travel.ts";
export { ActorSystem, NoAnswerError, type SystemOptions } from "./system.ts";
