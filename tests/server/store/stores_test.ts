import { openSqliteStore } from "../../../server/store/sqlite/mod.ts";
import type { SqliteOptions } from "../../../server/store/sqlite/store.ts";
import { MemoryStore } from "../../support/memory_store.ts";
import { type StoreFactory, storeSuite } from "./store_suite.ts";

function sqlite(options: SqliteOptions): StoreFactory {
  let folder: string;
  return {
    open: () => openSqliteStore(folder = Deno.makeTempDirSync({ prefix: "parlor-" }), options),
    reopen: (store) => store.close().then(() => openSqliteStore(folder, options)),
    clean: () => Deno.removeSync(folder, { recursive: true }),
  };
}

storeSuite("memory", {
  open: () => Promise.resolve(new MemoryStore()),
  reopen: (store) => Promise.resolve((store as MemoryStore).reopen()),
});
storeSuite("SQLite", sqlite({ durability: "full" }));
storeSuite(
  "SQLite, folding often",
  sqlite({ limits: { logBytes: 4000, tailEntries: 30, stepBytes: 1000 } }),
);
