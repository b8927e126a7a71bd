/** A large school's records in format 1, written by SQL, which is far faster than play. */
import { hashToken } from "../../actors/player/sign_in.ts";
import type { FinishedMatch } from "../../actors/store.ts";
import { tictactoe } from "../../games/tictactoe/game.ts";
import { Database } from "../../server/store/sqlite/database.ts";
import { entriesText } from "../../server/store/sqlite/entry_text.ts";
import { databasePath } from "../../server/store/sqlite/folder.ts";
import { MIGRATIONS } from "../../server/store/sqlite/schema.ts";
import { DRAWN_ROUND, scripted } from "../duels/script.ts";

export interface Size {
  readonly accounts: number;
  readonly matches: number;
}

/** She has played every tenth match, all in the room `club`. */
export const ANA = { name: "Ana", token: "a".repeat(16) };

const MATCH: FinishedMatch = {
  id: "<match>",
  room: "<room>",
  game: tictactoe.id,
  version: tictactoe.version,
  setup: {
    seed: "s",
    options: { rounds: 1 },
    wishes: [null, null],
    arrivals: [0, 1],
    previous: null,
  },
  members: ["a", "b"].map((seat) => ({
    id: `<${seat}>`,
    name: `<${seat} name>`,
    registered: true,
  })),
  result: { winners: [], reason: "draw" },
  rated: true,
  startedAt: 0,
  endedAt: 0,
  beganSeq: 0,
  endedSeq: DRAWN_ROUND.length,
};

function upTo(count: number): string {
  return `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${count})`;
}

export function writeSchool(folder: string, { accounts, matches }: Size): void {
  using db = new Database(databasePath(folder));
  db.exec("PRAGMA journal_mode = MEMORY; PRAGMA cache_size = -500000; BEGIN");
  db.exec(`${MIGRATIONS[0]}; PRAGMA user_version = 1`);
  // Ids are random, as real ones are, so that neighbours by name are not neighbours in an index.
  db.run(
    `${upTo(accounts)}, named AS (SELECT n, iif(n = 1, $ana, 'Student ' || n) AS name FROM numbers)
     INSERT INTO identities SELECT lower(hex(randomblob(6))), lower(name), name, 'en', 0,
       iif(n = 1, $tokenHash, hex(randomblob(22))), hex(randomblob(45)), 1, '', $date
     FROM named`,
    { ana: ANA.name, tokenHash: hashToken(ANA.token), date: Date.now() },
  );
  db.exec(`
    INSERT INTO ratings SELECT id, '${MATCH.game}', 900 + rowid % 400, 25, 8, 10, 5 FROM identities;
    CREATE TEMP TABLE played AS ${upTo(matches)}
    SELECT n, iif(n % 10, 'room' || n, 'club') AS room, a.id AS a, a.name AS a_name, b.id AS b, b.name AS b_name
    FROM numbers JOIN identities a ON a.rowid = iif(n % 10, 2 + n % ${accounts - 1}, 1)
      JOIN identities b ON b.rowid = 2 + (n + 1) % ${accounts - 1};
    INSERT INTO rooms SELECT n, lower(hex(randomblob(6))), NULL, ${MATCH.endedSeq}, NULL, NULL FROM played;
    INSERT INTO histories SELECT a, n FROM played UNION SELECT b, n FROM played;
  `);
  const moves = DRAWN_ROUND.map((_, at) => (
    { type: "action", at, seat: at % 2, action: scripted(at) } as const
  ));
  db.run(`INSERT INTO chunks SELECT n, ${MATCH.endedSeq}, $entries FROM played`, {
    entries: `[${entriesText(moves)}]`,
  });
  const fields = {
    match: "'m' || n",
    room: "room",
    a: "a",
    b: "b",
    "a name": "a_name",
    "b name": "b_name",
  };
  const record = Object.entries(fields)
    .reduce((text, [mark, value]) => `replace(${text}, '<${mark}>', ${value})`, "$record");
  db.run(
    `INSERT INTO matches SELECT n, 'm' || n, n, room, $game, 0, $date, ${record} FROM played`,
    { game: MATCH.game, date: Date.now(), record: JSON.stringify(MATCH) },
  );
  db.exec("COMMIT");
}

/** Makes the first matches long past, and as many guests long gone, in the current format. */
export function ageSchool(folder: string, count: number): void {
  using db = new Database(databasePath(folder));
  db.exec(`
    UPDATE matches SET ended_at = number WHERE number <= ${count};
    UPDATE identities SET password_hash = NULL, seen_at = rowid WHERE rowid <= ${count};
  `);
}
