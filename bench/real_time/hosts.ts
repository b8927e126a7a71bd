/** Parlor and Colyseus as hosts of real-time rooms, both over WebSocket. */
import type { Cell } from "../../games/kit/grid.ts";
import {
  colyseusProgram,
  MAP_OF_TWO,
  ROOM_DATA,
  shortString,
  sit,
  UPDATE,
} from "../duels/colyseus.ts";
import { seatGuests } from "../kit/client.ts";
import { type ParlorOptions, startParlor } from "../kit/parlor.ts";
import type { Host, Seat, Shown } from "./open_loop.ts";

/** The forms of bench/colyseus/real_time.js. */
export const FORMS = {
  messages: "Colyseus, messages",
  patches: "Colyseus, a patch an action",
  ticks: "Colyseus, a patch every 50 ms",
} as const;
export type Form = keyof typeof FORMS;

const JSON_ACTION = /"type":"(?:moved|thrown)"[^{}]*?"seat":(\d+)/g;
const PACKED_ACTION = /(?:\xa5moved|\xa6thrown)\xa4seat(.)/s;
/** In a patch, it follows a count of actions and their seat. */
const STAMP = "\xfe\xfe";

function readJson(message: string, shown: Shown): boolean {
  for (let found; (found = JSON_ACTION.exec(message));) shown(Number(found[1]));
  return !message.startsWith('{"type":"error"');
}

function readMessage(message: string, shown: Shown): boolean {
  const found = PACKED_ACTION.exec(message);
  if (found) shown(found[1].charCodeAt(0));
  return message.startsWith(UPDATE);
}

function readPatch(message: string, shown: Shown): boolean {
  for (let at = 0; (at = message.indexOf(STAMP, at)) >= 0; at += STAMP.length) {
    shown(message.charCodeAt(at - 1), message.charCodeAt(at - 2));
  }
  return !message.startsWith(ROOM_DATA);
}

export async function parlorHost(name: string, options: ParlorOptions): Promise<Host> {
  const parlor = await startParlor(options);
  return {
    name,
    pid: parlor.pid,
    async openRoom({ spec, seats, needsReady }): Promise<Seat[]> {
      const players = await seatGuests(parlor.websocket, seats, spec);
      if (needsReady) { for (const player of players) await player.request("ready"); }
      const view = (await players[0].request("look")).state.view as { players: Cell[] };
      return players.map(({ link }, seat) => ({ link, atTop: view.players[seat].row === 0 }));
    },
    act: (action, id) => JSON.stringify({ type: "act", id, action }),
    read: readJson,
    allocatedBytes: options.traced ? parlor.allocatedBytes : undefined,
    [Symbol.asyncDispose]: () => parlor[Symbol.asyncDispose](),
  };
}

export async function colyseusHost(form: Form): Promise<Host> {
  const program = colyseusProgram("real_time.js", form);
  const { port } = await program.nextLine<{ port: number }>();
  return {
    name: FORMS[form],
    pid: program.pid,
    async openRoom({ spec, seats }): Promise<Seat[]> {
      const { link, roomId } = await sit(port, "create/match", spec);
      const links = [link];
      while (links.length < seats) links.push((await sit(port, `joinById/${roomId}`)).link);
      return links.map((link, seat) => ({ link, atTop: seat === 0 }));
    },
    act: ({ type, dir }) =>
      ROOM_DATA + shortString("act") + MAP_OF_TWO +
      ["type", type, "dir", dir].map(shortString).join(""),
    read: form === "messages" ? readMessage : readPatch,
    [Symbol.asyncDispose]: () => program.stop(),
  };
}
