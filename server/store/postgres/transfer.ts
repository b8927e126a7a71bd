/** Fills an empty database with the records of another store, wholly or not at all. */
import { UserError } from "../../node/user_error.ts";
import type { DumpPage, DumpRecords } from "../sqlite/dump.ts";
import { Pool, type Query } from "./database.ts";
import { matchRow } from "./history.ts";
import { moderationStore } from "./moderation.ts";
import { migrate } from "./schema.ts";

export type Transferred = Record<keyof DumpRecords, number>;

/** Each of the other tables has rows only if one of these has. */
const ROOT_TABLES = ["identities", "rooms", "sanctions", "audit"];

/** Returns how many records of each kind there were. */
export async function transfer(pages: Iterable<DumpPage>, url: string): Promise<Transferred> {
  await using pool = new Pool(url, { connections: 1, timeoutMs: 0 });
  try {
    await migrate(pool);
    return await pool.transaction(async (query) => {
      await requireUnused(query, pool.label);
      const counts = {
        identities: 0,
        tokens: 0,
        rooms: 0,
        entries: 0,
        seats: 0,
        matches: 0,
        ratings: 0,
        sanctions: 0,
        audit: 0,
      };
      for (const page of pages) {
        await write(query, page);
        counts[page.kind] += page.records.length;
      }
      return counts;
    });
  } catch (error) {
    throw pool.explain(error);
  }
}

async function requireUnused(query: Query, label: string): Promise<void> {
  // No node can join, and no second transfer begin, until this one is over.
  await query("LOCK parlor.nodes IN SHARE ROW EXCLUSIVE MODE");
  const [{ running, filled }] = await query<{ running: boolean; filled: boolean }>(
    `SELECT EXISTS (SELECT FROM parlor.nodes WHERE seen_at + lease > now()) AS running,
     ${ROOT_TABLES.map((table) => `EXISTS (TABLE parlor.${table})`).join(" OR ")} AS filled`,
  );
  if (running) throw new UserError(`A Parlor server is using ${label}. Stop every node first.`);
  if (filled) throw new UserError(`${label} already holds Parlor's data. Name an empty database.`);
}

async function write(query: Query, { kind, records }: DumpPage): Promise<unknown> {
  const insert = (table: string, rows: object[]): Promise<unknown> =>
    query(
      `INSERT INTO parlor.${table}
       SELECT * FROM jsonb_populate_recordset(NULL::parlor.${table}, $1::text::jsonb)`,
      JSON.stringify(rows),
    );
  switch (kind) {
    case "identities":
    case "tokens":
      return insert(kind, records);
    case "rooms":
      return insert(
        kind,
        records.map(({ snapshot, ...room }) => ({
          ...room,
          game: snapshot?.spec.game,
          version: snapshot?.spec.version,
          snapshot_seq: snapshot?.seq,
          snapshot: snapshot && JSON.stringify(snapshot),
        })),
      );
    case "entries":
      return insert(
        "runs",
        records.map(({ room, seq, entries }) => (
          { room, after_seq: seq - entries.length, last_seq: seq, entries: JSON.stringify(entries) }
        )),
      );
    case "seats":
      for (const { player, room } of records) {
        await query("INSERT INTO parlor.seats (player, room) VALUES ($1, $2)", player, room);
      }
      return;
    case "ratings":
      return insert(kind, records);
    case "matches": {
      const rows = records.map(({ room, match, players }) => ({
        ...matchRow(room, match),
        players,
      }));
      return query("SELECT parlor.record_matches($1::text::jsonb)", JSON.stringify(rows));
    }
    case "sanctions":
      for (const sanction of records) await moderationStore(query).addSanction(sanction);
      return;
    case "audit":
      for (const entry of records) await moderationStore(query).addAudit(entry);
  }
}
