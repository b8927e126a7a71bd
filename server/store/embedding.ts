/** The users of an app that Parlor is part of, and the results that it has yet to be told. */
import { isAppUser } from "../../actors/embedding/ids.ts";
import { NO_PASSWORD } from "../../actors/embedding/contract.ts";
import type { EmbeddingStore, FinishedMatch } from "../../actors/store.ts";
import { nameKey, withSuffix } from "../../protocol/names.ts";
import { skeletonOf } from "./look_alikes.ts";
import { numberedBelow, pageOf } from "./paging.ts";
import type { Query, Sql } from "./sql.ts";

/**
 * A list, where a cursor would not do: in a cluster, matches are not committed in the order of
 * their numbers. `result_takers` has a row once an app has asked for results.
 */
export const EMBEDDING_TABLES = `
  CREATE TABLE parlor.result_takers (name text PRIMARY KEY);
  CREATE TABLE parlor.unreported (match bigint PRIMARY KEY, node text)`;

/** `app` is what the app last said of its user, as JSON. `due_at` is 0 until an attempt has failed. */
export const APP_COLUMNS = `
  ALTER TABLE parlor.identities ADD app text;
  ALTER TABLE parlor.unreported ADD attempts integer NOT NULL DEFAULT 0;
  ALTER TABLE parlor.unreported ADD due_at float8 NOT NULL DEFAULT 0;
  ALTER TABLE parlor.unreported ADD error text;
  CREATE INDEX unreported_by_due ON parlor.unreported (due_at, match)`;

/** A condition on `matches`, for pruning. */
export const REPORTED = "NOT EXISTS (SELECT 1 FROM parlor.unreported WHERE match = number)";

export const NOTE_RESULT = `INSERT INTO parlor.unreported (match)
  SELECT $number FROM parlor.result_takers WHERE true ON CONFLICT DO NOTHING`;

const CLAIMABLE = "(node IS NULL OR node = $node OR node NOT IN (SELECT id FROM parlor.nodes))";
const DUE = `due_at <= $date AND ${CLAIMABLE}`;

interface DeliveryRow {
  readonly number: number;
  readonly record: string;
  readonly attempts: number;
  readonly error: string | null;
  readonly due_at: number;
}

/** From the column `app`. */
export function userIn(app: string | null): { user?: string } {
  return app ? { user: JSON.parse(app).user } : {};
}

/** A seat that was taken under format 2 has no `user`. Its account has, once its owner has signed in. */
export async function withUsers<Match extends FinishedMatch>(
  read: Query,
  match: Match,
): Promise<Match> {
  const select = "SELECT app FROM parlor.identities WHERE id = $id";
  const members = [];
  for (const member of match.members) {
    const { id, user } = member;
    const [row] = !user && isAppUser(id) ? await read<{ app: string | null }>(select, { id }) : [];
    members.push(row ? { ...member, ...userIn(row.app) } : member);
  }
  return { ...match, members };
}

export function embeddingStore(sql: Sql): EmbeddingStore {
  return {
    async putAppUser({ id, name: wanted, app }, lang, date) {
      const holder = "SELECT 1 FROM parlor.identities WHERE key = $key AND id <> $id";
      for (let name = wanted, length = 4;; name = withSuffix(wanted, id.slice(0, length++))) {
        const named = { id, key: nameKey(name), name, skeleton: skeletonOf(name) };
        const put = await sql.anyRow(
          `INSERT INTO parlor.identities (id, key, name, lang, views, generation, password_hash, seen_at, skeleton, app)
           SELECT $id, $key, $name, $lang, false, 0, $hash, $date, $skeleton, $app WHERE NOT EXISTS (${holder})
           ON CONFLICT (id) DO UPDATE SET key = $key, name = $name, skeleton = $skeleton, app = $app RETURNING 1`,
          { ...named, lang, date, hash: NO_PASSWORD, app: JSON.stringify(app) },
        ).catch(async (error) => {
          // A namesake may have come by another node in the same moment.
          if (!await sql.anyRow(holder, named)) throw error;
        });
        if (put) return;
      }
    },

    async vouchedUntil(id) {
      const select = "SELECT app FROM parlor.identities WHERE id = $id";
      const app = await sql.value<string>(select, { id });
      return app ? JSON.parse(app).until : 0;
    },

    keepResults: () =>
      sql.run("INSERT INTO parlor.result_takers VALUES ('app') ON CONFLICT DO NOTHING"),

    async claimResult(date) {
      const [claimed] = await sql.unsynced<{ match: number; attempts: number }>(
        `UPDATE parlor.unreported SET node = $node WHERE ${DUE} AND match = (
           SELECT match FROM parlor.unreported WHERE ${DUE} ORDER BY due_at, match LIMIT 1
         ) RETURNING match, attempts`,
        { node: sql.node, date },
      );
      if (!claimed) return null;
      const number = Number(claimed.match);
      const select = "SELECT record FROM parlor.matches WHERE number = $number";
      const record = await sql.value<string>(select, { number });
      const match = record ? await withUsers(sql.query, JSON.parse(record)) : null;
      return { number, attempts: claimed.attempts, match };
    },

    nextResultDue() {
      const next =
        `SELECT due_at FROM parlor.unreported WHERE ${CLAIMABLE} ORDER BY due_at LIMIT 1`;
      return sql.value(next, { node: sql.node });
    },

    markReported: (number) =>
      sql.runUnsynced("DELETE FROM parlor.unreported WHERE match = $number", { number }),

    putOffResult: (number, error, dueAt) =>
      sql.runUnsynced(
        `UPDATE parlor.unreported SET node = NULL, attempts = attempts + 1, error = $error, due_at = $dueAt
         WHERE match = $number`,
        { number, error, dueAt },
      ),

    retryResults: () => sql.together(["UPDATE parlor.unreported SET due_at = 1 WHERE due_at > 1"]),

    dropResult(id) {
      const drop = `DELETE FROM parlor.unreported
        WHERE match = (SELECT number FROM parlor.matches WHERE id = $id) RETURNING 1`;
      return sql.anyRow(drop, { id });
    },

    async deliveries(page) {
      const rows = await sql.read<DeliveryRow>(
        `SELECT number, record, attempts, error, due_at FROM parlor.unreported JOIN parlor.matches ON number = match
         WHERE match < $below ORDER BY match DESC LIMIT $limit`,
        { below: numberedBelow(page), limit: page.limit + 1 },
      );
      return pageOf(rows, page, ({ number }) => number, ({ record, attempts, error, due_at }) => {
        const { id: match, room, game, endedAt }: FinishedMatch = JSON.parse(record);
        const nextAt = due_at > 1 ? Math.round(due_at) : null;
        return { match, room, game, endedAt, attempts, error, nextAt };
      });
    },

    async stuckResults() {
      const select = `SELECT count(*) AS count
        FROM (SELECT 1 FROM parlor.unreported WHERE due_at > 0 LIMIT 1000) AS stuck`;
      return Number((await sql.read<{ count: number }>(select))[0].count);
    },
  };
}
