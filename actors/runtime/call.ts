import type { Address } from "./actor.ts";
import type { ActorSystem } from "./system.ts";

const TIMEOUT_MS = 10_000;

/** Those of an actor's messages that have this `type`. */
type Question<Message, Type> = Message extends { type: infer Own; replyTo?: unknown }
  ? Type extends Own ? Message : never
  : never;
type ReplyTo<Asked> = Required<Asked> extends { replyTo: Address<infer Reply> } ? Reply : never;

/** `ask`, with the reply's type taken from the message's own `replyTo`. */
export function call<Message, const Type extends string>(
  system: ActorSystem,
  address: Address<Message>,
  question: { readonly type: Type } & NoInfer<Omit<Question<Message, Type>, "replyTo">>,
  timeoutMs = TIMEOUT_MS,
): Promise<ReplyTo<Question<Message, Type>>> {
  return system.ask(address, (replyTo) => ({ ...question, replyTo }) as Message, timeoutMs);
}
