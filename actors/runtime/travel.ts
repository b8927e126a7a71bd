import type { Address } from "./actor.ts";

/** How one message gets to an actor that can move between nodes. */
export interface Passage {
  /** Who sends it anew on hearing `restarted`. Only that actor's node passes it on. */
  readonly repeatedBy?: Address;
  /** Nobody sends it anew, so a node that the actor has left hands it back. */
  readonly sentOnce?: boolean;
  /** The answer to give in the actor's place, if it cannot be delivered for this reason. */
  refusal?(code: string): { readonly to: Address; readonly message: unknown };
}

/** What such an actor declares of its messages. Null: it means nothing on another node. */
export type Travel<Message> = (message: Message, to: Address) => Passage | null;
