/** Everything in a data folder, as rows of PostgreSQL's tables. */
import { join } from "node:path";
import { backup } from "node:sqlite";
import type { Entry } from "../../../actors/room/stored/entries.ts";
import { SHARED_TABLES } from "../records.ts";
import { Database } from "./database.ts";
import { parseEntries } from "./entry_text.ts";
import { claimFolder, databasePath, explain, openUntouched } from "./folder.ts";
import { entriesOfTail, recover } from "./recovery.ts";
import { FORMAT_VERSION, formatOf, migrate } from "./schema.ts";

export interface DumpPage {
  readonly table: string;
  readonly rows: readonly object[];
}

/** Reads a folder out in pages. It is held meanwhile, so a server that uses it is a `UserError`. */
export async function* dumpFolder(folder: string, pageSize = 200): AsyncGenerator<DumpPage, void> {
  try {
    using held = new DisposableStack();
    let db = held.use(openUntouched(databasePath(folder)));
    held.use(claimFolder(folder));
    if (formatOf(db) < FORMAT_VERSION) db = await upgradedCopy(db, held);
    for (const [table, rows] of tablesOf(db)) {
      for (let page; (page = take(rows, pageSize)).length > 0;) yield { table, rows: page };
    }
  } catch (error) {
    throw explain(error, folder);
  }
}

/** The folder itself stays as it is, so that the older Parlor can still be gone back to. */
async function upgradedCopy(db: Database, held: DisposableStack): Promise<Database> {
  const scratch = Deno.makeTempDirSync({ prefix: "parlor-" });
  held.defer(() => Deno.removeSync(scratch, { recursive: true }));
  const path = join(scratch, "upgraded.db");
  await backup(db.connection, path);
  const copy = held.use(new Database(path));
  migrate(copy);
  return copy;
}

function* tablesOf(db: Database): Generator<[table: string, rows: Iterator<object>]> {
  const rows = <Row extends object>(select: string): IteratorObject<Row> =>
    Iterator.from(db.connection.prepare(select).iterate() as Iterator<Row>);
  const open = new Map(recover(db).rooms.map((room) => [room.id, room]));
  const ofRoom = "JOIN rooms ON rooms.number = room";

  yield [
    "rooms",
    rows<{ id: string; seq: number }>(
      `SELECT id, key, folded_seq AS seq, snapshot_seq, snapshot, wake_ms, sleeper, chat, network, unreadable_seq,
       snapshot ->> '$.spec.game' AS game, snapshot ->> '$.spec.version' AS version FROM rooms`,
    ).map((room) => ({ ...room, seq: open.get(room.id)?.seq ?? room.seq })),
  ];
  yield [
    "runs",
    rows<{ id: string; seq: number; entries: string }>(
      `SELECT id, last_seq AS seq, entries FROM chunks ${ofRoom}`,
    ).map(({ id, seq, entries }) => run(id, seq, parseEntries(entries))),
  ];
  yield [
    "runs",
    open.values().filter(({ tail }) => tail.entries > 0)
      .map((room) => run(room.id, room.seq, entriesOfTail(room))),
  ];
  yield ["seats", rows(`SELECT seats.number, player, id AS room FROM seats ${ofRoom}`)];
  yield [
    "matches",
    rows<{ room_id: string }>(
      `SELECT matches.*, rooms.id AS room_id, record ->> '$.endedSeq' AS ended_seq
       FROM matches ${ofRoom}`,
    ).map(({ room_id: room, ...match }) => ({ ...match, room })),
  ];
  for (const table of SHARED_TABLES) yield [table, rows(`SELECT * FROM ${table}`)];
}

function run(room: string, seq: number, entries: readonly Entry[]): object {
  return { room, after_seq: seq - entries.length, last_seq: seq, entries: JSON.stringify(entries) };
}

/** Unlike `Iterator.take`, it leaves the rest to be read. */
function take<Row>(rows: Iterator<Row>, count: number): Row[] {
  const taken: Row[] = [];
  for (let next; taken.length < count && !(next = rows.next()).done;) taken.push(next.value);
  return taken;
}
