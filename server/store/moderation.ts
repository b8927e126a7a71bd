/** Bans, mutes and the audit log. */
import type { ModerationStore } from "../../actors/store.ts";
import { numberedBelow, pageOf } from "./paging.ts";
import type { Sql } from "./sql.ts";

export function moderationStore({ anyRow, read, run }: Sql): ModerationStore {
  const records = read<{ readonly number: number; readonly record: string }>;
  return {
    async sanctions() {
      const rows = await records("SELECT record FROM parlor.sanctions ORDER BY number");
      return rows.map(({ record }) => JSON.parse(record));
    },
    addSanction: (sanction) =>
      run(
        `INSERT INTO parlor.sanctions (id, record) VALUES ($id, $sanction)
         ON CONFLICT (id) DO UPDATE SET record = $sanction`,
        { id: sanction.id, sanction: JSON.stringify(sanction) },
      ),
    removeSanction: (id) =>
      anyRow("DELETE FROM parlor.sanctions WHERE id = $id RETURNING 1", { id }),
    addAudit: (entry) =>
      run("INSERT INTO parlor.audit (record) VALUES ($entry)", { entry: JSON.stringify(entry) }),
    async audit(page) {
      const rows = await records(
        "SELECT * FROM parlor.audit WHERE number < $below ORDER BY number DESC LIMIT $limit",
        { below: numberedBelow(page), limit: page.limit + 1 },
      );
      return pageOf(rows, page, ({ number }) => number, ({ record }) => JSON.parse(record));
    },
  };
}
