/** How to reach a room that may be asleep, or not yet loaded after a start. */
import { isRefusal, type Refusal, refuse } from "../../protocol/errors.ts";
import { nameKey } from "../../protocol/names.ts";
import { refusalFor } from "../failures.ts";
import { type ActorSystem, call } from "../runtime/mod.ts";
import { roomAddress, type RoomMessage, roomsOn } from "./messages.ts";

/** Null once the room runs, or in a cluster may run on another node. */
export async function wakeRoom(system: ActorSystem, name: string): Promise<Refusal | null> {
  const found = await call(system, roomsOn(system.node), { type: "wake", key: nameKey(name) })
    .catch(refusalFor);
  if (typeof found !== "boolean") return found;
  return found || system.remote ? null : refuse("no_such_room", undefined, { room: name });
}

type RoomCall<Type extends string> = typeof call<RoomMessage, Type>;

/** Puts a question to a room, and again after waking it if it was not there. */
export async function askRoom<const Type extends string>(
  system: ActorSystem,
  name: string,
  question: { readonly type: Type } & NoInfer<Parameters<RoomCall<Type>>[2]>,
  timeoutMs?: number,
): Promise<Awaited<ReturnType<RoomCall<Type>>> | Refusal> {
  const room = roomAddress(name);
  const ask = () => call<RoomMessage, Type>(system, room, question, timeoutMs).catch(refusalFor);
  // A room that is not running would only show as an answer that never comes.
  if (system.has(room) || system.remote) {
    const reply = await ask();
    // One that stopped with the question in its mailbox has not answered at all.
    const absent = system.remote || system.has(room) ? ["no_such_room"] : ["no_such_room", "busy"];
    if (!(reply && isRefusal(reply) && absent.includes(reply.refused))) return reply;
  }
  return await wakeRoom(system, name) ?? await ask();
}
