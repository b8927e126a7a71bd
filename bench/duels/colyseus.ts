/** Installs and starts Colyseus, and speaks its protocol: a code, a type, and MessagePack. */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { progress } from "../kit/benchmark.ts";
import { Link } from "../kit/link.ts";
import { Program, projectFile } from "../kit/program.ts";
import { within } from "../kit/tasks.ts";
import type { Contender, Meaning } from "./closed_loop.ts";

const FOLDER = projectFile("bench/colyseus");
const NODE = `${FOLDER}/node_modules/.bin/node`;
const JOIN_TIMEOUT_MS = 30_000;

const JOIN_ROOM = "\x0a";
export const ROOM_DATA = "\x0d";
export const MAP_OF_TWO = "\x82";

const byte = String.fromCharCode;
export const shortString = (text: string): string => byte(0xa0 + text.length) + text;
export const UPDATE = ROOM_DATA + shortString("update");
const TURN = shortString("turn");

interface Reservation {
  readonly processId: string;
  readonly roomId: string;
  readonly sessionId: string;
}

function install(): void {
  progress("Installing Colyseus and Node in bench/colyseus");
  const args = ["install", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"];
  spawnSync("npm", args, { cwd: FOLDER, stdio: ["ignore", "ignore", "inherit"] });
  if (!existsSync(NODE)) throw new Error(`npm install in ${FOLDER} did not bring ${NODE}`);
}

/** Takes a seat by a route of the matchmaker. A new room gets the `options`. */
export async function sit(
  port: number,
  route: string,
  options: object = {},
): Promise<{ link: Link; roomId: string }> {
  const response = await fetch(`http://127.0.0.1:${port}/matchmake/${route}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(options),
  });
  if (!response.ok) throw new Error(`Colyseus refused ${route}: ${await response.text()}`);
  const { processId, roomId, sessionId }: Reservation = await response.json();
  const path = `/${processId}/${roomId}?sessionId=${sessionId}`;
  const link = new Link({ port, path, binary: true });
  await within(JOIN_TIMEOUT_MS, "a seat", new Promise((resolve) => link.onMessage = resolve));
  link.send(JOIN_ROOM);
  return { link, roomId };
}

function read(message: string): Meaning {
  if (!message.startsWith(UPDATE)) return "error";
  return message.charCodeAt(message.indexOf(TURN) + TURN.length);
}

/** Runs a server of bench/colyseus. Its first line tells its port. */
export function colyseusProgram(file: string, ...args: string[]): Program {
  if (!existsSync(NODE)) install();
  return new Program([NODE, "--no-warnings", `${FOLDER}/${file}`, ...args], "server");
}

export async function startColyseus(): Promise<Contender> {
  const program = colyseusProgram("server.js");
  const { port } = await program.nextLine<{ port: number }>();
  return {
    name: "Colyseus",
    pid: program.pid,
    async openRoom(): Promise<Link[]> {
      const host = await sit(port, "create/duel");
      return [host.link, (await sit(port, `joinById/${host.roomId}`)).link];
    },
    act: ({ row, col }) =>
      ROOM_DATA + shortString("act") + MAP_OF_TWO +
      shortString("row") + byte(row) + shortString("col") + byte(col),
    read,
    [Symbol.asyncDispose]: () => program.stop(),
  };
}
