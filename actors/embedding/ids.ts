/** The ids that an app's users have in Parlor. */
import { createHash } from "node:crypto";

const ID_LENGTH = 24;

/** Ids go into addresses, where the app's own might not fit. */
export function playerIdOf(user: string): string {
  return createHash("sha256").update(user).digest("hex").slice(0, ID_LENGTH);
}

/** No other player's id is as long. Format 2 stored only this, and not the app's own id. */
export function isAppUser(id: string): boolean {
  return id.length === ID_LENGTH;
}
