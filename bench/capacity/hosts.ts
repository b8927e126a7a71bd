/** Parlor and Colyseus as hosts of real-time rooms, both over WebSocket. */
import type { Cell } from "../../games/kit/grid.ts";
import { colyseusProgram, MAP_OF_TWO, ROOM_DATA, shortString, sit } from "../duels/colyseus.ts";
import { seatGuests } from "../kit/client.ts";
import { type ParlorOptions, startParlor } from "../kit/parlor.ts";
import type { Host, Seat, Shown } from "./open_loop.ts";

/** A form of bench/colyseus/real_time.js: a message for each action, or a patch every so many ms. */
export type Form = "messages" | number;

const JSON_ACTION = /"type":"(?:moved|thrown)"[^{}]*?"seat":(\d+)/g;
const PACKED_ACTION = /(?:\xa5moved|\xa6thrown)\xa4seat(.)/s;
/** In a patch, it follows a count of actions and their seat. */
const STAMP = "\xfe\xfe";
const ACT = ROOM_DATA + shortString("act") + MAP_OF_TWO + shortString("type");
const DIR = shortString("dir");
const REFUSAL = ROOM_DATA + shortString("error");

function readJson(message: string, shown: Shown): void {
  for (let found; (found = JSON_ACTION.exec(message));) shown(Number(found[1]));
}

function readMessage(message: string, shown: Shown): void {
  const found = PACKED_ACTION.exec(message);
  if (found) shown(found[1].charCodeAt(0));
}

export function readPatch(message: string, shown: Shown): void {
  for (let at = 0; (at = message.indexOf(STAMP, at)) >= 0; at += STAMP.length) {
    shown(message.charCodeAt(at - 1), message.charCodeAt(at - 2));
  }
}

/** Its players speak as the SDK does: they ask for lean updates, and number their actions. */
export async function parlorHost(options: ParlorOptions): Promise<Host> {
  const parlor = await startParlor({ ...options, flags: ["--log-level=error"] });
  return {
    name: "Parlor",
    pid: parlor.pid,
    async openRoom({ spec, seats, needsReady }): Promise<Seat[]> {
      // It tries once, since a refusal is what `full` looks for.
      const players = await seatGuests(parlor.websocket, seats, spec, { lean: true }, 1);
      if (needsReady) { for (const player of players) await player.request("ready"); }
      const { view, match } = (await players[0].request("look")).state;
      return players.map(({ link }, seat) => ({
        link,
        atTop: (view as { players: Cell[] }).players[seat].row === 0,
        act: ({ type, dir }, n) =>
          `{"type":"act","id":${n},"match":"${match}","action":{"type":"${type}","dir":"${dir}"},"n":${n}}`,
      }));
    },
    isRefusal: (message) => message.startsWith('{"type":"error"'),
    read: readJson,
    [Symbol.asyncDispose]: () => parlor[Symbol.asyncDispose](),
  };
}

export async function colyseusHost(form: Form): Promise<Host> {
  const program = colyseusProgram("real_time.js", String(form));
  const { port } = await program.nextLine<{ port: number }>();
  const act: Seat["act"] = ({ type, dir }) => ACT + shortString(type) + DIR + shortString(dir);
  return {
    name: form === "messages" ? "Colyseus, messages" : `Colyseus, a patch every ${form} ms`,
    pid: program.pid,
    async openRoom({ spec, seats }): Promise<Seat[]> {
      const { link, roomId } = await sit(port, "create/match", spec);
      const links = [link];
      while (links.length < seats) links.push((await sit(port, `joinById/${roomId}`)).link);
      return links.map((link, seat) => ({ link, atTop: seat === 0, act }));
    },
    isRefusal: (message) => message.startsWith(REFUSAL),
    read: form === "messages" ? readMessage : readPatch,
    [Symbol.asyncDispose]: () => program.stop(),
  };
}
