/** The store of a cluster: one PostgreSQL database, which each node opens as its member. */
import type { Store } from "../../../actors/store.ts";
import { withUsers } from "../embedding.ts";
import { pruneGuests } from "../identities.ts";
import { withInputs } from "../inputs.ts";
import { failingAsStore, recordStores, throwingStoreErrors } from "../records.ts";
import { Pool, type Query } from "./database.ts";
import { pruneMatches } from "./history.ts";
import { journalStore, type PostgresJournal } from "./journal.ts";
import { type LeaseTerms, Membership } from "./membership.ts";
import { Ownership } from "./ownership.ts";
import { readEntries } from "./runs.ts";
import { migrate } from "./schema.ts";
import { postgresSql } from "./sql.ts";

/** A statement that takes longer is given up, so that players hear of an outage. */
const TIMEOUT_MS = 3000;
const READERS = 3;

export interface PostgresStore extends Store, PostgresJournal {
  readonly membership: Membership;
  readonly ownership: Ownership;
  /** The admin token that all nodes share: the first that was ever proposed. */
  adminToken(proposed: string): Promise<string>;
}

/** Makes or upgrades the tables, and joins as a node. What keeps it from that is a `UserError`. */
export async function openPostgresStore(url: string, terms: LeaseTerms): Promise<PostgresStore> {
  await using opened = new AsyncDisposableStack();
  const pool = (connections: number): Query =>
    opened.use(new Pool(url, { connections, timeoutMs: TIMEOUT_MS })).query;
  // Commits, names and the lease each have a connection, so that none waits behind another.
  const read = pool(READERS);
  const membership = new Membership(pool(1), terms);
  const journal = journalStore(pool(1), read, membership);
  const sql = postgresSql(pool(1), read, terms.node);

  await using setup = new Pool(url, { connections: 1, timeoutMs: 0 });
  await migrate(setup).then(() => membership.join()).catch((error) => {
    throw setup.explain(error);
  });
  // If PostgreSQL is away, the lease runs out instead.
  opened.defer(() => membership.leave().catch(() => {}));

  const held = opened.move();
  return throwingStoreErrors<PostgresStore>({
    ...journal,
    ...recordStores(sql),
    async match(id, take) {
      const select = "SELECT room, record FROM parlor.matches WHERE id = $id";
      const [row] = await read<{ room: string; record: string }>(select, { id });
      const match = await withInputs(row, (...span) => readEntries(read, ...span), take);
      return match && withUsers(read, match);
    },
    async prune({ matches, guests, sparesUnreported }, date) {
      await pruneMatches(read, matches, sparesUnreported);
      while (await pruneGuests(sql, guests, date));
    },
    entries: (id, after, upTo) => readEntries(read, id, after, upTo),
    membership,
    ownership: new Ownership(failingAsStore(read), terms.node),
    async adminToken(proposed) {
      const [{ token }] = await read<{ token: string }>(
        `UPDATE parlor.cluster SET admin_token = coalesce(admin_token, $proposed)
         RETURNING admin_token AS token`,
        { proposed },
      );
      return token;
    },
    close: () => held.disposeAsync(),
  });
}
