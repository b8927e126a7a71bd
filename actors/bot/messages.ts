import type { BotLevel } from "../../games/contract/game.ts";
import type { State } from "../../protocol/records.ts";
import type { Address } from "../runtime/mod.ts";

export interface Thought {
  readonly type: "thought";
  /** Null: nothing to do now. */
  readonly action: unknown;
  /** Its thinking threw, or had to be interrupted. Absent if it did not get to think. */
  readonly failed?: boolean;
}

/** All that a bot knows. */
export interface Think {
  readonly type: "think";
  /** As its seat sees the room. */
  readonly state: State;
  readonly level: BotLevel;
  readonly replyTo: Address<Thought>;
}

export type ThinkerMessage = Think | { readonly type: "continue" };
