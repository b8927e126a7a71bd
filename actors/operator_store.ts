/** What storage keeps for operators: the accounts that they manage, and their sessions. */
import type { Account } from "../protocol/admin_accounts.ts";
import type { Page } from "../protocol/records.ts";

export interface OperatorStore {
  /** Those whose name's key contains `part`, in the order of those keys. */
  accounts(part: string, page: { limit: number; cursor?: string | null }): Promise<Page<Account>>;
  isAccount(id: string): Promise<boolean>;
  /** Turns guests into accounts that nobody has signed in to yet: all of them, or none. */
  registerAll(guests: readonly { readonly id: string; readonly hash: string }[]): Promise<void>;
  /** Remembers that a dashboard session was signed out of, for as long as it would have lasted. */
  endSession(id: string, endsAt: number, date: number): Promise<void>;
  hasSessionEnded(id: string): Promise<boolean>;
}
