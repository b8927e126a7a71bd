/**
 * An errand is a command that is decided elsewhere: by the store, the lobby or the passwords actor.
 * It runs outside the player's mailbox and so changes nothing; its finding comes back as a message.
 */
import { getLogger } from "@logtape/logtape";
import { type Refusal, refuse } from "../../games/contract/game.ts";
import type { Reply } from "../../protocol/messages.ts";
import { type ActorSystem, type Address, NoAnswerError } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import { BadCursorError, type Identity, type Preferences, type Takeover } from "../store.ts";

const log = getLogger(["parlor", "player"]);

export const ASK_TIMEOUT_MS = 10_000;

/** On whose behalf an errand runs. */
export interface Caller extends Preferences {
  readonly system: ActorSystem;
  readonly services: Services;
  /** The player actor's. */
  readonly address: Address;
  /** The client's IP address. */
  readonly remote: string;
}

export type Finding =
  | Refusal
  | { readonly reply: Reply; readonly identity?: Identity }
  | { readonly signedIn: Takeover; readonly token: string }
  /** The room to sit down in. */
  | { readonly room: string };

/** Turns whatever goes wrong on the way into a refusal. */
export async function runErrand(errand: Promise<Finding>): Promise<Finding> {
  try {
    return await errand;
  } catch (error) {
    if (error instanceof BadCursorError) return refuse("bad_request", "bad_cursor");
    if (error instanceof NoAnswerError) return refuse("busy");
    log.debug("A request could not reach the store: {error}", { error });
    return refuse("storage_unavailable");
  }
}
