import type { Result } from "../../../games/contract/game.ts";
import type { MatchSetup } from "../../../games/engine/match.ts";
import type { Member } from "./entries.ts";

/** A match as history keeps it. */
export interface FinishedMatch {
  readonly id: string;
  /** The room's name. */
  readonly room: string;
  /** Its room's name is the way in, and is shown to operators alone. */
  readonly private?: boolean;
  readonly game: string;
  readonly version: number;
  readonly setup: MatchSetup;
  /** By seat, late joiners included. */
  readonly members: readonly Member[];
  readonly result: Result;
  /** Its registered members' ratings change, in the commit that stores it. */
  readonly rated: boolean;
  readonly startedAt: number;
  readonly endedAt: number;
  /** Its inputs are among the room's entries after `beganSeq`, up to and with `endedSeq`. */
  readonly beganSeq: number;
  readonly endedSeq: number;
}
