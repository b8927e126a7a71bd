/** Everything in a data folder as plain records, to move it into another store. */
import type { Entry } from "../../../actors/room/stored/entries.ts";
import type { RoomState } from "../../../actors/room/stored/state.ts";
import type { AuditEntry, FinishedMatch, Sanction } from "../../../actors/store.ts";
import type { Skill } from "../ratings.ts";
import type { Database } from "./database.ts";
import { claimFolder, explain, openToRead } from "./folder.ts";
import { parseEntries } from "./entry_text.ts";
import { entriesOfTail, recover } from "./recovery.ts";

/** By kind, in the order that they come. `room` is a room's id, and `player` a player's. */
export interface DumpRecords {
  identities: Record<string, unknown>;
  tokens: Record<string, unknown>;
  /** A closed room, with no key or snapshot, is there for the entries of its matches. */
  rooms: {
    readonly id: string;
    readonly key: string | null;
    readonly seq: number;
    readonly snapshot: RoomState | null;
  };
  /** Runs of entries, the last at `seq`. A room's come in order; pruned ones are missing. */
  entries: { readonly room: string; readonly seq: number; readonly entries: readonly Entry[] };
  seats: { readonly player: string; readonly room: string };
  /** Oldest first. `players` are those who have it in their history. */
  matches: { readonly room: string; readonly match: FinishedMatch; readonly players: string[] };
  ratings: Skill & { readonly player: string; readonly game: string };
  /** Both oldest first. */
  sanctions: Sanction;
  audit: AuditEntry;
}

export type DumpPage = {
  [Kind in keyof DumpRecords]: { readonly kind: Kind; readonly records: DumpRecords[Kind][] };
}[keyof DumpRecords];

type TextRow = Record<"id" | "text", string> & { readonly number: number; readonly seq: number };

/** Reads a folder out in pages. It is held meanwhile, so a server that uses it is a `UserError`. */
export function* dumpFolder(folder: string, pageSize = 200): Generator<DumpPage, void> {
  try {
    using db = openToRead(folder);
    using _claim = claimFolder(folder);
    yield* dump(db, pageSize);
  } catch (error) {
    throw explain(error, folder);
  }
}

function* dump(db: Database, pageSize: number): Generator<DumpPage, void> {
  function* pages<Kind extends keyof DumpRecords, Row = TextRow>(
    kind: Kind,
    table: string,
    columns: string,
    recordOf: (row: Row) => DumpRecords[Kind],
  ): Generator<{ kind: Kind; records: DumpRecords[Kind][] }, void> {
    const sql = `SELECT rowid AS place, ${columns} FROM ${table}
      WHERE rowid > ? ORDER BY rowid LIMIT ?`;
    for (let after = 0;;) {
      const rows = db.rows<Row & { place: number }>(sql, after, pageSize);
      if (rows.length === 0) return;
      yield { kind, records: rows.map(recordOf) };
      after = rows[rows.length - 1].place;
    }
  }
  const roomId = (table: string): string =>
    `(SELECT id FROM rooms WHERE rooms.number = ${table}.room) AS id`;
  const open = new Map(recover(db).rooms.map((room) => [room.id, room]));

  yield* pages(
    "identities",
    "identities",
    "*",
    (row: Record<string, unknown>) => ({ ...row, node: null }),
  );
  yield { kind: "tokens", records: db.rows("SELECT * FROM tokens") };
  yield* pages(
    "rooms",
    "rooms",
    "id, key, folded_seq AS seq, coalesce(snapshot, 'null') AS text",
    ({ id, key, seq, text }: TextRow & { key: string | null }) => (
      { id, key, seq: open.get(id)?.seq ?? seq, snapshot: JSON.parse(text) }
    ),
  );
  yield* pages(
    "entries",
    "chunks",
    `${roomId("chunks")}, last_seq AS seq, entries AS text`,
    ({ id, seq, text }) => ({ room: id, seq, entries: parseEntries(text) }),
  );
  const tails = [...open.values()].filter(({ tail }) => tail.length > 0)
    .map((room) => ({ room: room.id, seq: room.seq, entries: entriesOfTail(room) }));
  while (tails.length > 0) yield { kind: "entries", records: tails.splice(0, pageSize) };
  yield* pages(
    "seats",
    "seats",
    `${roomId("seats")}, player AS text`,
    ({ id, text }) => ({ player: text, room: id }),
  );
  yield* pages("matches", "matches", `${roomId("matches")}, number, record AS text`, (row) => {
    const match: FinishedMatch = JSON.parse(row.text);
    const players = [...new Set(match.members.map(({ id }) => id))].filter((id) =>
      db.row("SELECT 1 FROM histories WHERE player = ? AND match = ?", id, row.number)
    );
    return { room: row.id, match, players };
  });
  yield* pages(
    "ratings",
    "ratings",
    "*",
    ({ place: _, ...rating }: DumpRecords["ratings"] & { place: number }) => rating,
  );
  yield* pages("sanctions", "sanctions", "record AS text", ({ text }) => JSON.parse(text));
  yield* pages("audit", "audit", "record AS text", ({ text }) => JSON.parse(text));
}
