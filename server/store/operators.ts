/** Accounts as an operator sees and makes them, and the dashboard's ended sessions. */
import type { OperatorStore, StudentAccount } from "../../actors/store.ts";
import { nameKey, numberKey, searchKey } from "../../protocol/names.ts";
import { plainName } from "../students/identity.ts";
import { userIn } from "./embedding.ts";
import { HOLD } from "./holds.ts";
import { lookAlikeOf } from "./look_alikes.ts";
import { pageOf } from "./paging.ts";
import { paced, search } from "./slices.ts";
import { pairsOf, type Sql, type SqlBoolean, type SqlValues } from "./sql.ts";

export const OPERATOR_TABLES = `
  CREATE TABLE parlor.ended_sessions (id text PRIMARY KEY, ends_at float8 NOT NULL)`;

/** What rosters say. `cells` is JSON. The format requires `name_key`, though names are matched in code. */
export const STUDENT_TABLES = `
  CREATE TABLE parlor.students (
    player text PRIMARY KEY REFERENCES parlor.identities ON DELETE CASCADE,
    full_name text NOT NULL,
    name_key text NOT NULL,
    number text,
    number_key text,
    cells text NOT NULL
  );
  CREATE INDEX students_by_name ON parlor.students (name_key, number_key);
  CREATE INDEX students_by_number ON parlor.students (number_key)`;

const WITH_STUDENTS = "parlor.identities LEFT JOIN parlor.students ON player = id";

interface AccountRow {
  readonly name: string;
  readonly seen_at: number;
  readonly full_name: string | null;
  readonly number: string | null;
  readonly app: string | null;
}

export function operatorStore(sql: Sql): OperatorStore {
  const { anyRow, query, read, runUnsynced, together } = sql;
  /** The accounts whose ids the SQL in `ids` gives. */
  async function students(ids: string, values: SqlValues): Promise<StudentAccount[]> {
    const rows = await query<AccountRow & { id: string; cells: string | null }>(
      `SELECT id, name, seen_at, full_name, number, cells, app FROM ${WITH_STUDENTS}
       WHERE password_hash IS NOT NULL AND id IN (${ids}) ORDER BY id`,
      values,
    );
    return rows.map(({ id, name, seen_at, full_name, number, cells, app }) => {
      const [nameColumns, columns] = cells ? JSON.parse(cells) : [{}, {}];
      const fullName = full_name ?? name;
      return { id, name, ...userIn(app), unused: !seen_at, fullName, number, nameColumns, columns };
    });
  }

  return {
    async accounts(part, page) {
      const rows = await search<AccountRow & { key: string; registered: SqlBoolean }>(
        page.limit + 1,
        (last, size) =>
          read(
            `SELECT key, name, seen_at, password_hash IS NOT NULL AS registered, full_name, number, app
             FROM ${WITH_STUDENTS} WHERE key > $after ORDER BY key LIMIT $size`,
            { after: last?.key ?? page.cursor ?? "", size },
          ),
        ({ key, registered, full_name, number, app }) =>
          !!registered &&
          [key, full_name, number, userIn(app).user].some((text) =>
            text && searchKey(text).includes(part)
          ),
      );
      return pageOf(rows, page, ({ key }) => key, ({ name, seen_at, full_name, number, app }) => ({
        name,
        ...userIn(app),
        seenAt: seen_at || null,
        ...full_name && full_name !== name && { fullName: full_name },
        ...number && { number },
      }));
    },

    studentsLike(login, student) {
      return students(
        `SELECT id FROM parlor.identities WHERE key IN ($key, $plain)
         UNION ALL SELECT player FROM parlor.students WHERE number_key = $number`,
        {
          key: nameKey(login),
          plain: student ? nameKey(plainName(login)) : null,
          number: student?.number ? numberKey(student.number) : null,
        },
      );
    },

    students: (fits) =>
      search<StudentAccount>(
        Infinity,
        (last, size) =>
          students(
            `SELECT player FROM ${WITH_STUDENTS} WHERE player > $after AND password_hash IS NOT NULL
             ORDER BY player LIMIT $size`,
            { after: last?.id ?? "", size },
          ),
        fits,
      ),

    studentById: async (id) => (await students("$id", { id }))[0],

    setStudent: (id, { fullName, number, nameColumns, columns }) =>
      runUnsynced(
        `INSERT INTO parlor.students SELECT id, $fullName, $nameKey, $number, $numberKey, $cells
         FROM parlor.identities WHERE id = $id
         ON CONFLICT (player) DO UPDATE SET full_name = $fullName, name_key = $nameKey, number = $number,
           number_key = $numberKey, cells = $cells`,
        {
          id,
          fullName,
          number,
          nameKey: nameKey(fullName),
          numberKey: number && numberKey(number),
          cells: JSON.stringify([nameColumns, columns]),
        },
      ),

    async isNameFree(name) {
      const held = `${HOLD} IS NOT NULL`;
      const select = `SELECT 1 FROM parlor.identities WHERE key = $key AND ${held}`;
      return !await anyRow(select, { key: nameKey(name) }) &&
        await lookAlikeOf(sql, name, held) === null;
    },

    async registerAll(guests) {
      for await (const { id } of paced(guests)) {
        await runUnsynced("DELETE FROM parlor.tokens WHERE player = $id", { id });
      }
      await query(
        `UPDATE parlor.identities SET password_hash = pairs.value,
           node = CASE WHEN password_hash IS NOT NULL THEN node END,
           seen_at = CASE WHEN password_hash IS NULL THEN 0 ELSE seen_at END
         FROM ${pairsOf("$hashes")} WHERE identities.id = pairs.key`,
        { hashes: JSON.stringify(Object.fromEntries(guests.map(({ id, hash }) => [id, hash]))) },
      );
    },

    endSession: (id, endsAt, date) =>
      together([
        "DELETE FROM parlor.ended_sessions WHERE ends_at < $date",
        "INSERT INTO parlor.ended_sessions (id, ends_at) VALUES ($id, $endsAt) ON CONFLICT DO NOTHING",
      ], { id, endsAt, date }),

    hasSessionEnded: (id) => anyRow("SELECT 1 FROM parlor.ended_sessions WHERE id = $id", { id }),
  };
}
