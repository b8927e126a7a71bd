// deno-lint-ignore-file no-explicit-any
import assert from "node:assert/strict";
import { BUILT_IN_GAMES } from "../../games/built_in.ts";
import { PUSHES } from "../../protocol/messages.ts";
import { learn, NOTHING_KNOWN } from "../../protocol/known.ts";
import { follow } from "../../protocol/room_copy.ts";
import { REPLIES } from "../../protocol/schemas.ts";

const PATIENCE_MS = 30_000;

/** How a test client reaches its server. */
export interface Line {
  write(text: string): void;
  close(): void;
  /** Under a fake clock, lets the server work until it is idle. */
  settle?(): Promise<void>;
  now?(): number;
}

/** A plain client of the JSON protocol. It checks all that it gets against the protocol's schemas. */
export class JsonClient {
  /** All that it has received, in order. */
  readonly messages: any[] = [];
  /** The room, kept current from states and updates. */
  state: any = null;
  /** What a real client would know by now. */
  known: any = NOTHING_KNOWN;
  name = "";
  token = "";
  closed = false;
  readonly #line: Line;
  readonly #asked = new Map<unknown, any>();
  readonly #waiters = new Set<() => void>();
  #unfinished = "";
  #lastId = 0;

  constructor(line: Line) {
    this.#line = line;
  }

  static async connect(port: number, hostname = "127.0.0.1") {
    const conn = await Deno.connect({ hostname, port });
    conn.setNoDelay(true);
    const writer = conn.writable.getWriter();
    const client = new JsonClient({
      write: (text) => void writer.write(new TextEncoder().encode(text)).catch(() => {}),
      // At its end the stream closes the connection itself, a moment before the client hears of it.
      close: () => conn[Symbol.dispose](),
    });
    (async () => {
      for await (const text of conn.readable.pipeThrough(new TextDecoderStream())) {
        client.hear(text);
      }
    })().catch((error) => {
      if (error instanceof assert.AssertionError) throw error;
    }).finally(() => client.hearClose());
    return client;
  }

  hear(text: string) {
    const lines = (this.#unfinished + text).split("\n");
    this.#unfinished = lines.pop()!;
    for (const line of lines) this.#take(JSON.parse(line));
    for (const waiter of this.#waiters) waiter();
  }

  hearClose() {
    this.closed = true;
    for (const waiter of this.#waiters) waiter();
  }

  write(text: string) {
    this.#line.write(text);
  }

  /** Sends a request without waiting, and returns its id. */
  send(request: { type: string; [field: string]: unknown }) {
    const id = ++this.#lastId;
    this.#asked.set(id, request);
    this.write(`${JSON.stringify({ ...request, id })}\n`);
    return id;
  }

  /** The `ok` or `error` with this id. */
  answer(id: number): Promise<any> {
    return this.until(() => this.messages.findLast((m) => m.id === id), `an answer to ${id}`);
  }

  request(request: { type: string; [field: string]: unknown }): Promise<any> {
    return this.answer(this.send(request));
  }

  /** A request that must succeed. */
  async ok(type: string, fields: object = {}): Promise<any> {
    const answer = await this.request({ type, ...fields });
    assert.equal(answer.type, "ok", `${type} got ${JSON.stringify(answer)}`);
    if (answer.token) ({ name: this.name, token: this.token } = answer);
    return answer;
  }

  /** A request that must be refused with this code. */
  async refused(code: string, type: string, fields: object = {}): Promise<any> {
    const answer = await this.request({ type, ...fields });
    assert.equal(answer.code, code, `${type} got ${JSON.stringify(answer)}`);
    return answer;
  }

  act(action: unknown, n?: number): Promise<any> {
    return this.ok("act", { action, n });
  }

  /** The messages of one type so far. */
  all(type: string): any[] {
    return this.messages.filter((message) => message.type === type);
  }

  /** Waits until `find` gives something, trying after each message. */
  async until<Found>(find: () => Found, what = String(find)): Promise<NonNullable<Found>> {
    await this.#line.settle?.();
    const failure = () =>
      new Error(
        `Waited in vain for ${what}; last: ${
          JSON.stringify(this.messages.slice(-3)).slice(0, 1500)
        }`,
      );
    if (this.#line.settle && !find()) throw failure();
    const { promise, resolve, reject } = Promise.withResolvers<NonNullable<Found>>();
    const waiter = () => {
      const found = find();
      if (found) resolve(found);
      else if (this.closed) reject(failure());
    };
    const timer = setTimeout(() => reject(failure()), PATIENCE_MS);
    this.#waiters.add(waiter);
    waiter();
    return promise.finally(() => {
      clearTimeout(timer);
      this.#waiters.delete(waiter);
    });
  }

  async close() {
    this.#line.close();
    await this.until(() => this.closed);
  }

  #take(message: any) {
    const asked = this.#asked.get(message.id);
    const schema = message.type === "ok"
      ? REPLIES[(asked?.type ?? "ping") as keyof typeof REPLIES]
      : PUSHES[message.type as keyof typeof PUSHES];
    const { error } = schema.safeParse(message);
    assert.ok(!error, `${JSON.stringify(message)} breaks its schema: ${error}`);
    this.messages.push(message);
    const { patch } = BUILT_IN_GAMES.find(({ id }) => id === this.state?.game) ?? {};
    this.known = learn(this.known, message, { now: this.#line.now?.() ?? 0, asked, patch });
    if (message.type === "state") this.state = message.state;
    if (message.type === "update") this.state = follow(this.state, message, patch);
  }
}
