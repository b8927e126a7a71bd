import { refusalsOn } from "../../player/refusals_actor.ts";
import { call, wait } from "../../runtime/mod.ts";
import type { Caller, Handled } from "../caller.ts";

export function* refusals({ context: { system }, services, player }: Caller): Handled<"refusals"> {
  const { id } = player.identity!;
  yield* wait(call(system, refusalsOn(system.node), { type: "save", player: id }));
  return { items: yield* wait(services.store.refusalsOf(id)), next: null };
}
