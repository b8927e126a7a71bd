import { type Sql, sqlOver } from "../sql.ts";
import type { Query } from "./database.ts";

/** Shared SQL, each call as one statement, so that no lock is held while a node waits on itself. */
export function postgresSql(query: Query, read: Query, node: string): Sql {
  return sqlOver({
    node,
    query,
    read,
    unsynced: (statement, values) =>
      query(`${statement}, set_config('synchronous_commit', 'off', true)`, values),
    async together(statements, values) {
      const parts = statements.map((statement, index) => `part${index} AS (${statement})`);
      await query(`WITH ${parts.join(", ")} SELECT`, values);
    },
  });
}
