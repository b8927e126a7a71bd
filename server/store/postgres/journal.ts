/** The rooms' journal. A node writes only the rooms that it owns, and only in its present epoch. */
import {
  type Batch,
  type JournalStore,
  type StoredRoom,
  UnknownOutcomeError,
} from "../../../actors/store.ts";
import { reflects, seqBefore, snapshotText } from "../batches.ts";
import { newsRow } from "../inbox.ts";
import { changedNothing, isConflict, type Query, storable } from "./database.ts";
import { matchRow, type Skills, skillsIn } from "./history.ts";
import type { Membership } from "./membership.ts";
import { entriesBetween, runsBetween } from "./runs.ts";

const MAX_ATTEMPTS = 4;

export interface PostgresJournal extends JournalStore {
  /** Those of the rooms that are open and this node's. */
  roomsById(ids: readonly string[]): Promise<StoredRoom[]>;
}

/** Rooms are listed and loaded by `read`, so that taking many over holds up no commit. */
export function journalStore(query: Query, read: Query, membership: Membership): PostgresJournal {
  /** A commit was given up on, and may yet reach the database. */
  let inDoubt = false;
  const journal: PostgresJournal = {
    /** One statement, and one more before it if a rated match ends. */
    async commit(batches) {
      for (let attempt = 1;; attempt++) {
        const skills = await skillsIn(query, batches.flatMap(({ finished }) => finished ?? []));
        const rows = batches.map((batch) => batchRow(batch, skills));
        const { node, epoch, leased } = membership;
        if (!leased) throw new Error("this node's lease has lapsed");
        try {
          const turnedDown = await query<{ room: string }>(
            "SELECT parlor.commit_batches($node, $epoch, $rows::text::jsonb) AS room",
            { node, epoch, rows: JSON.stringify(rows) },
          );
          return turnedDown.map(({ room }) => room);
        } catch (cause) {
          if (isConflict(cause) && attempt < MAX_ATTEMPTS) continue;
          if (changedNothing(cause)) throw cause;
          inDoubt = true;
          throw new UnknownOutcomeError((cause as Error).message, { cause });
        }
      }
    },

    async hasCommitted(batch) {
      if (inDoubt) await membership.nextEpoch();
      inDoubt = false;
      const [room] = await query<{ seq: number; node: string | null; chat: string | null }>(
        `SELECT seq, node, chat FROM parlor.rooms
         WHERE id = $room AND key IS NOT NULL AND wake_ms IS NULL`,
        { room: batch.room },
      );
      // A room that another node has woken did fall asleep.
      if (batch.sleeps) return room?.node !== membership.node;
      // In a room that has a new owner, that `seq` may be the new owner's.
      return (!room || room.node === membership.node) && reflects(room ?? null, batch);
    },

    probe: async () => void await journal.commit([]),

    openRooms: () =>
      read("SELECT id, key FROM parlor.rooms WHERE node = $node", { node: membership.node }),

    openRoom: async (id) => (await journal.roomsById([id]))[0] ?? null,

    async wakeRoom(key, hosted) {
      const { node, leased } = membership;
      if (!leased) throw new Error("this node's lease has lapsed");
      const rules = hosted?.map(({ id, version }) => `${id} ${version}`) ?? [];
      const [room] = await query<{ id: string }>(
        `UPDATE parlor.rooms SET wake_ms = NULL, sleeper = NULL, node = CASE
           WHEN node = $node OR $any OR game || ' ' || version = ANY ($rules::text[]) THEN $node END
         WHERE key = $key AND (wake_ms IS NOT NULL OR node = $node) RETURNING id`,
        { node, key, any: !hosted, rules },
      );
      return room ? await journal.openRoom(room.id) : null;
    },

    async roomsById(ids) {
      const rows = await read<{ seq: number; snapshot: string; runs: string; chat: string }>(
        `SELECT seq, snapshot, chat, ${runsBetween("rooms.id", "snapshot_seq", "seq")} AS runs
         FROM parlor.rooms WHERE node = $node AND id = ANY ($ids::text[])`,
        { node: membership.node, ids },
      );
      return rows.map(({ seq, snapshot: text, runs, chat }) => {
        const snapshot = JSON.parse(text);
        const entries = entriesBetween(runs, snapshot.seq, seq);
        return { snapshot, entries, ...chat && { chat: JSON.parse(chat) } };
      });
    },
  };
  return journal;
}

/** A batch as `parlor.commit_batches` takes it. */
function batchRow(batch: Batch, skills: Skills): object {
  const { opens, snapshot, chat, news, ...plain } = batch;
  const texts = { chat: chat && JSON.stringify(chat), news: news?.map(newsRow) };
  const finished = batch.finished?.map((match) => matchRow(batch.room, match, skills));
  const row = { ...plain, ...texts, after_seq: seqBefore(batch), finished };
  const entries = JSON.stringify(batch.entries);
  // A room cannot do without its first snapshot.
  const text = snapshot &&
    (opens === undefined ? snapshotText(snapshot) : JSON.stringify(snapshot));
  if (!snapshot || !text) return { ...row, entries };
  const { game, version } = snapshot.spec;
  const stored = { snapshot: text, snapshot_seq: snapshot.seq };
  return { ...row, ...stored, entries, opens: opens && storable(opens), game, version };
}
