/** Fills an empty database with the rows of another store, wholly or not at all. */
import { UserError } from "../../node/user_error.ts";
import { SHARED_TABLES } from "../records.ts";
import type { DumpPage } from "../sqlite/dump.ts";
import { Pool, type Query, storable } from "./database.ts";
import { hasLiveNodes, migrate } from "./schema.ts";

/** Returns how many rows each table was given, if any. */
export async function transfer(
  pages: AsyncIterable<DumpPage>,
  url: string,
): Promise<Partial<Record<string, number>>> {
  await using pool = new Pool(url, { connections: 1, timeoutMs: 0 });
  try {
    await migrate(pool);
    return await pool.transaction(async (query) => {
      await requireUnused(query, pool.label);
      const counts: Record<string, number> = {};
      for await (const { table, rows } of pages) {
        await query(
          `INSERT INTO parlor.${table} OVERRIDING SYSTEM VALUE
           SELECT * FROM jsonb_populate_recordset(NULL::parlor.${table}, $rows::text::jsonb)`,
          { rows: JSON.stringify(rows, (_, value) => storable(value)) },
        );
        counts[table] = (counts[table] ?? 0) + rows.length;
      }
      await continueNumbering(query);
      return counts;
    });
  } catch (error) {
    throw pool.explain(error);
  }
}

async function requireUnused(query: Query, label: string): Promise<void> {
  if (await hasLiveNodes(query)) {
    throw new UserError(`A Parlor server is using ${label}. Stop every node first.`);
  }
  const anyRow = ["rooms", ...SHARED_TABLES].map((table) => `EXISTS (TABLE parlor.${table})`);
  const [{ filled }] = await query<{ filled: boolean }>(`SELECT ${anyRow.join(" OR ")} AS filled`);
  if (filled) throw new UserError(`${label} already holds Parlor's data. Name an empty database.`);
}

/** Rows came with their numbers, which new rows must follow. */
async function continueNumbering(query: Query): Promise<void> {
  const columns = await query<Record<"table_name" | "column_name" | "sequence", string>>(
    `SELECT table_name, column_name,
       pg_get_serial_sequence('parlor.' || table_name, column_name) AS sequence
     FROM information_schema.columns WHERE table_schema = 'parlor'`,
  );
  for (const { table_name: table, column_name: column, sequence } of columns) {
    if (sequence) {
      await query(`SELECT setval($sequence, max(${column})) FROM parlor.${table}`, { sequence });
    }
  }
}
