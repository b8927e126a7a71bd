/** What every store must do. */
import type { Store } from "../../../actors/store.ts";
import { classCases } from "./suite_class.ts";
import { embeddingCases } from "./suite_embedding.ts";
import { historyCases } from "./suite_history.ts";
import { identityCases } from "./suite_identities.ts";
import { inboxCases } from "./suite_inbox.ts";
import { journalCases } from "./suite_journal.ts";
import { searchCases } from "./suite_searches.ts";

export interface StoreFactory {
  /** An empty store. */
  open(): Promise<Store>;
  /** Ends a store, as by a stop or a crash, and opens its data again. */
  reopen(store: Store): Promise<Store>;
  /** Deletes the data of a store that has been closed. */
  clean?(): void | Promise<void>;
}

/** Cases by name. `reopen` returns the store to go on with. */
export type Cases = Record<string, (store: Store, reopen: () => Promise<Store>) => Promise<void>>;

export function storeSuite(name: string, factory: StoreFactory): void {
  const cases = {
    ...journalCases,
    ...classCases,
    ...identityCases,
    ...historyCases,
    ...inboxCases,
    ...searchCases,
    ...embeddingCases,
  };
  for (const [title, body] of Object.entries(cases)) {
    Deno.test(`${name}: ${title}`, async () => {
      let store = await factory.open();
      try {
        await body(store, async () => store = await factory.reopen(store));
      } finally {
        await store.close();
        await factory.clean?.();
      }
    });
  }
}
