/** What passes between Parlor and an app that it is part of. */
import type { Language } from "../../games/contract/strings.ts";
import type { Address } from "../runtime/mod.ts";
import type { FinishedMatch } from "../store.ts";

/** One of the app's own users. */
export interface AppUser {
  /** The app's id for them, which never changes. Ratings and seats follow it. */
  readonly id: string | number;
  /** What other players see. It may change, and is theirs alone. */
  readonly name: string;
}

/** Stands for the password's hash in such a user's account. No password fits it. */
export const NO_PASSWORD = "!";

/** Says whose a token is, or with null that it is nobody's. */
export type Authenticate = (
  token: string,
  client: { readonly address: string },
) => AppUser | null | undefined | Promise<AppUser | null | undefined>;

export interface EmbeddingStore {
  /** Makes or renames an account that has no password. Whoever had the name gets another. */
  putAppUser(id: string, name: string, lang: Language, date: number): Promise<void>;
  /** From now on, for good, each finished match is noted in its own commit until it is reported. */
  keepResults(): Promise<void>;
  /** The next unreported match after a number that no other live node has claimed. */
  claimResult(after: number): Promise<{ number: number; match: FinishedMatch | null } | null>;
  markReported(number: number): Promise<void>;
}

/** It is there only if the app takes results. */
export function reporterOn(node: string): Address<"report"> {
  return `reporter@${node}`;
}
