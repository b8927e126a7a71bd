import type { RequestType } from "../../protocol/requests.ts";
import { type Address, type Blueprint, Queue } from "../runtime/mod.ts";
import type { PlayerMessage } from "./messages.ts";

const ADMITTED_PER_TURN = 4;

/** What writes to the store outside the journal, searches, has a long answer, or comes in floods. */
export const COSTLY: ReadonlySet<string> = new Set<RequestType | "rejected">([
  "rejected",
  "hello",
  "resume",
  "login",
  "lang",
  "create",
  "play",
  "watch",
  "look",
  "games",
  "rooms",
  "who",
  "top",
  "profile",
  "history",
  "replay",
]);

export type UsherMessage =
  | { readonly type: "wait"; readonly player: Address<PlayerMessage> }
  | { readonly type: "nextTurn" };

/**
 * Lets a few costly commands begin in each turn of the event loop, first come, first served. Moves
 * do not pass through here, so a flood of sign-ins or lists slows its own kind and not the matches.
 */
export function usherActor(): Blueprint<UsherMessage> {
  // A player waits for one command at a time, so the players are its bound.
  const line = new Queue<Address<PlayerMessage>>();
  let admitted = 0;
  return {
    kind: "usher",
    maxRestarts: Infinity,
    create: ({ system, clock, self }) => ({
      receive(message: UsherMessage): void {
        if (message.type === "wait") line.push(message.player);
        else admitted = 0;
        while (admitted < ADMITTED_PER_TURN && line.size > 0) {
          if (admitted++ === 0) clock.nextTurn(() => system.send(self, { type: "nextTurn" }));
          system.send(line.shift()!, { type: "admitted" });
        }
      },
    }),
  };
}
