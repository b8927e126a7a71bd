import type { Ok, ServerMessage } from "../../protocol/messages.ts";
import type { Command, RequestType } from "../../protocol/requests.ts";
import { type Endpoint, Link } from "./link.ts";
import { within } from "./tasks.ts";
import { sleep } from "./tasks.ts";

const TRIES_WHILE_FULL = 60;
const RETRY_MS = 500;

const ANSWER_TIMEOUT_MS = 30_000;

export type Fields<Type extends RequestType> = Omit<Command<Type>, "type" | "id">;

/** The server answered a request with an error. */
export class Refused extends Error {
  constructor(readonly code: string, message: string) {
    super(`${code}: ${message}`);
  }
}

/** The connection ended with a request unanswered. */
export class Disconnected extends Error {}

/** The JSON protocol on a link. It checks and keeps nothing, and parses only what is wanted. */
export class Client {
  readonly link: Link;
  onPush: ((message: ServerMessage) => void) | null = null;
  readonly #waiting = new Map<unknown, PromiseWithResolvers<Ok>>();
  #serial = 0;

  constructor(endpoint: Endpoint) {
    this.link = new Link(endpoint);
    this.link.onMessage = (text) => this.#receive(text);
    this.link.onClose = (why) => this.#waiting.forEach((it) => it.reject(new Disconnected(why)));
  }

  request<Type extends RequestType>(type: Type, fields?: Fields<Type>): Promise<Ok<Type>> {
    if (this.link.socket.destroyed) {
      return Promise.reject(new Disconnected(`closed before ${type}`));
    }
    const id = ++this.#serial;
    const answer = Promise.withResolvers<Ok>();
    this.#waiting.set(id, answer);
    this.link.send(JSON.stringify({ type, id, ...fields }));
    return within(ANSWER_TIMEOUT_MS, `an answer to ${type}`, answer.promise as Promise<Ok<Type>>);
  }

  #receive(text: string): void {
    if (!this.onPush && text.startsWith('{"type":"update"')) return;
    const message: ServerMessage = JSON.parse(text);
    if (message.type !== "ok" && message.type !== "error") return this.onPush?.(message);
    const answer = this.#waiting.get(message.id);
    if (!answer) return this.onPush?.(message);
    this.#waiting.delete(message.id);
    if (message.type === "ok") answer.resolve(message);
    else answer.reject(new Refused(message.code, message.message));
  }
}

let guests = 0;

/** A client with a name of its own. */
export async function guest(
  endpoint: Endpoint,
  fields: Omit<Fields<"hello">, "name"> = {},
): Promise<Client & { readonly token: string }> {
  const client = new Client(endpoint);
  const { token } = await client.request("hello", { name: `p${Deno.pid}x${++guests}`, ...fields });
  return Object.assign(client, { token });
}

export type Guest = Awaited<ReturnType<typeof guest>>;

/** New guests in a new room, by seat. Each has read all that it was sent on the way. */
export async function seatGuests(
  endpoint: Endpoint,
  count: number,
  spec: Fields<"create">,
  fields: Omit<Fields<"hello">, "name"> = {},
  tries: number = TRIES_WHILE_FULL,
): Promise<Guest[]> {
  const players = [await guest(endpoint, fields)];
  const { room } = await create(players[0], spec, tries);
  while (players.length < count) {
    const player = await guest(endpoint, fields);
    await player.request("join", { room });
    players.push(player);
  }
  await Promise.all(players.map((player) => player.request("ping")));
  return players;
}

/** Opening thousands of rooms at once makes a server full for a moment. */
async function create(
  player: Guest,
  spec: Fields<"create">,
  tries: number,
): Promise<{ room: string }> {
  try {
    return await player.request("create", spec);
  } catch (error) {
    if (tries === 1 || !(error instanceof Refused) || error.code !== "busy") throw error;
    await sleep(RETRY_MS);
    return await create(player, spec, tries - 1);
  }
}
