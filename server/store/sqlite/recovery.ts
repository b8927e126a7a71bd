/** Reading the open rooms back: each is its snapshot, the chunks since, and its part of the log. */
import type { Entry } from "../../../actors/room/stored/entries.ts";
import type { RoomState } from "../../../actors/room/stored/state.ts";
import type { RoomName, StoredRoom } from "../../../actors/store.ts";
import { readChunks } from "./chunks.ts";
import { DamageError } from "./damage.ts";
import type { Database } from "./database.ts";
import { parseEntries } from "./entry_text.ts";
import { parseLogRow } from "./log_row.ts";
import { formatOf } from "./schema.ts";
import { Tail } from "./tail.ts";

/** What the journal keeps in memory of an open room. */
export interface OpenRoom {
  readonly id: string;
  readonly number: number;
  seq: number;
  tail: Tail;
  /** A snapshot that is not written yet. */
  snapshot: RoomState | null;
}

export interface Recovered {
  readonly rooms: readonly OpenRoom[];
  /** The position of the log's first row, and one past that of its last. */
  readonly logStart: number;
  readonly logEnd: number;
}

export function openRoomAt(id: string, number: number, seq: number): OpenRoom {
  return { id, number, seq, tail: new Tail(), snapshot: null };
}

/** Left to itself, SQLite might read every closed or sleeping room too. A backup reads format 1. */
function awakeRooms(db: Database): string {
  return formatOf(db) === 1
    ? "rooms INDEXED BY open_rooms WHERE key IS NOT NULL"
    : "rooms INDEXED BY awake_rooms WHERE key IS NOT NULL AND wake_ms IS NULL";
}

export function roomNames(db: Database): RoomName[] {
  return db.rows(`SELECT id, key FROM ${awakeRooms(db)} ORDER BY number`);
}

/** Reads the log, and checks it and the snapshots. No room's entries are parsed until it is read. */
export function recover(db: Database): Recovered {
  const rooms = db.rows<{ id: string; number: number; seq: number; sound: number | null }>(
    `SELECT id, number, folded_seq AS seq, json_valid(snapshot) AS sound FROM ${awakeRooms(db)}
     ORDER BY number`,
  ).map(({ id, number, seq, sound }) => {
    if (!sound) throw new DamageError(`room ${number} has no sound snapshot`);
    return openRoomAt(id, number, seq);
  });
  const byNumber = new Map(rooms.map((room) => [room.number, room]));

  const log = db.rows<{ position: number; batches: string }>("SELECT * FROM log ORDER BY position");
  for (const { position, batches } of log) {
    for (const { room: number, seq, count, text } of parseLogRow(batches)) {
      const room = byNumber.get(number);
      if (!room || seq <= room.seq) continue;
      if (seq - count !== room.seq) {
        throw new DamageError(`the log of room ${number} has a gap after entry ${room.seq}`);
      }
      extendTail(room, seq, text, position);
    }
  }
  return { rooms, logStart: log[0]?.position ?? 0, logEnd: (log.at(-1)?.position ?? -1) + 1 };
}

export function extendTail(room: OpenRoom, seq: number, text: string, position: number): void {
  room.tail.add(text, seq - room.seq, position);
  room.seq = seq;
}

export function entriesOfTail({ tail }: OpenRoom): Entry[] {
  return parseEntries(`[${tail.text}]`);
}

export function readRoom(db: Database, room: OpenRoom): StoredRoom {
  const select = "SELECT snapshot FROM rooms WHERE number = $number";
  const snapshot: RoomState | null = room.snapshot ??
    JSON.parse(db.value(select, { number: room.number }) ?? "null");
  if (!snapshot) throw new DamageError(`room ${room.number} has no snapshot`);
  const foldedSeq = room.seq - room.tail.entries;
  const folded = readChunks(db, room.number, snapshot.seq, foldedSeq);
  const logged = entriesOfTail(room).slice(Math.max(0, snapshot.seq - foldedSeq));
  return { snapshot, entries: folded.concat(logged) };
}
