/**
 * The least that a journaled server can do: JSON lines on `node:net`, no actors, no checks of
 * shape, a row for each move, one commit for each turn of the event loop, and only then the news.
 * Given no folder it keeps no journal, and so shows what the sockets and JSON alone cost.
 */
import { type AddressInfo, createServer, type Socket } from "node:net";
import { DatabaseSync, type StatementSync } from "node:sqlite";
import { setImmediate } from "node:timers";
import type { Cell } from "../../games/kit/grid.ts";
import { PlainGame } from "../duels/plain_game.ts";

interface Room {
  readonly game: PlainGame;
  readonly sockets: Socket[];
}

function openJournal(folder: string): Record<"begin" | "insert" | "commit", StatementSync> {
  const database = new DatabaseSync(`${folder}/journal.db`);
  database.exec(`
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE moves (room TEXT, seq INTEGER, seat INTEGER, action TEXT)`);
  return {
    begin: database.prepare("BEGIN"),
    insert: database.prepare("INSERT INTO moves VALUES (?, ?, ?, ?)"),
    commit: database.prepare("COMMIT"),
  };
}

const journal = Deno.args.length > 0 ? openJournal(Deno.args[0]) : null;
const rooms: Room[] = [];
let held: { readonly socket: Socket; readonly text: string }[] = [];

function commitAndAnnounce(): void {
  journal?.commit.run();
  for (const { socket, text } of held) socket.write(text);
  held = [];
}

function act({ game, sockets }: Room, seat: number, id: number, action: Cell): void {
  const update = game.play(seat, action);
  if (!update) return void sockets[seat].write(`${JSON.stringify({ type: "error", id })}\n`);
  if (held.length === 0) {
    journal?.begin.run();
    setImmediate(commitAndAnnounce);
  }
  journal?.insert.run(game.room, game.seq, seat, JSON.stringify(action));
  const text = `${JSON.stringify(update)}\n`;
  const ok = `${JSON.stringify({ type: "ok", id, seq: game.seq })}\n`;
  held.push({ socket: sockets[seat], text: text + ok }, { socket: sockets[1 - seat], text });
}

function serve(socket: Socket): void {
  let room: Room;
  let seat: number;
  let unread = "";
  socket.setEncoding("utf8").on("error", () => socket.destroy());
  socket.on("data", (text: string) => {
    const lines = (unread + text).split("\n");
    unread = lines.pop()!;
    for (const line of lines) {
      const { type, id, action, room: name = String(rooms.length) } = JSON.parse(line);
      if (type === "act") {
        act(room, seat, id, action);
        continue;
      }
      if (type === "create" || type === "join") {
        room = rooms[name] ??= { game: new PlainGame(name), sockets: [] };
        seat = room.sockets.push(socket) - 1;
      }
      socket.write(`${JSON.stringify({ type: "ok", id, room: name })}\n`);
    }
  });
}

const server = createServer({ noDelay: true }, serve).listen(0, "127.0.0.1", () => {
  console.log(JSON.stringify({ port: (server.address() as AddressInfo).port }));
});
