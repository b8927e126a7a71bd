// deno-lint-ignore-file no-explicit-any
import { legalActions } from "../../../games/engine/match.ts";
import type { Random } from "../../../games/contract/random.ts";
import { jsonLines } from "../../../server/transports/json/mod.ts";
import type { TestParlor } from "../parlor.ts";
import { SimClient } from "./client.ts";
import type { Ledger } from "./ledger.ts";

/** Small boards and short clocks, so that much happens in little time. */
const ROOMS = [
  { game: "tictactoe", options: { rounds: 3, turnMs: 6000 } },
  { game: "dara", options: { turnMs: 6000 } },
  {
    game: "treasure",
    options: { size: 2, treasures: 1, rooms: 2, visitMs: 900, timeLimitMs: 15_000 },
  },
  {
    game: "treasure",
    options: {
      size: 2,
      treasures: 0,
      rooms: 1,
      roomSize: 6,
      stepMs: 0,
      visitMs: 600,
      timeLimitMs: 15_000,
    },
  },
  { game: "battleship", options: { size: 8, shots: 12, timeLimitMs: 15_000 } },
  {
    game: "battleship",
    options: { size: 8, shots: 8, turns: true, turnMs: 900, timeLimitMs: 15_000 },
  },
  { game: "tictactoe", slow: true, options: { turnMs: 45_000 } },
  { game: "dara", slow: true, options: { bankMs: 45_000, incrementMs: 100 } },
  { game: "tictactoe", keep: true, options: { bankMs: 6000 } },
  { game: "nim", options: { turnMs: 6000 } },
  { game: "bombman", options: { fuseMs: 400, timeLimitMs: 10_000 } },
];

/** Someone who plays at random, and comes back with the token whenever the connection is lost. */
export class Person {
  /** Every connection that it has had, newest last. */
  readonly clients: SimClient[] = [];
  #token: string | null = null;
  #n = 0;
  #names = 0;
  #rooms = 0;
  #lines = 0;

  constructor(
    readonly prefix: string,
    readonly parlor: TestParlor,
    readonly ledger: Ledger,
    readonly random: Random,
    readonly onFault: (error: unknown) => void,
  ) {}

  get client() {
    return this.clients.at(-1);
  }

  get #open() {
    return this.clients.filter(({ named, socket }) => named && !socket.closed);
  }

  /** Also while the last connection is still open, which it then replaces or joins. */
  connect() {
    const before = this.client;
    // Without the token there is no way back to a name.
    if (!this.#token) this.#names++;
    const name = `${this.prefix}${this.#names}`;
    const socket = this.parlor.open(jsonLines);
    const client = new SimClient(socket, name, this.ledger, (request, answer) => {
      if (request.type === "hello" && answer.token && client === this.client) {
        this.#token = answer.token;
      }
      if (answer.code === "bad_credentials") this.#token = null;
      if (!client.named) socket.halfClose();
      else if (request.type === "resume" && before) this.#repeatLastAction(before, client);
    });
    socket.onData = (bytes) => {
      try {
        client.hear(new TextDecoder().decode(bytes));
      } catch (error) {
        this.onFault(error);
      }
    };
    this.clients.push(client);
    const views = this.random.next() < 0.3;
    const share = this.#open.length < 3 && this.random.next() < 0.4;
    client.send(
      this.#token ? { type: "resume", token: this.#token, share } : { type: "hello", name, views },
    );
  }

  /** Does one thing. Unless `restless`, that is only to come back and play on. */
  step(restless: boolean) {
    const { random } = this;
    if (!this.client || this.client.socket.closed) return this.connect();
    if (!this.client.named) return;
    const client = random.pick(this.#open);
    const { state } = client;
    const busy = [...client.unanswered.values()].some(({ type }) => type !== "act");
    if (busy) return;
    if (state?.status === "playing" && state.seat !== null && (!restless || random.next() < 0.93)) {
      for (let burst = random.pick([1, 1, 1, 3]); burst > 0; burst--) this.#act(client);
    } else if (restless) client.send(state ? this.#inRoom(state) : this.#inLobby());
  }

  #act(client: SimClient) {
    const { room, seq, seat, game } = client.state;
    const { match } = this.ledger.books.get(room)!.states[seq];
    if (!match || seat >= match.seats) return;
    const legal = legalActions(this.ledger.catalog.find(game)!, match, seat, match.now + 500);
    const knock = legal.find((action: any) => action.type === "enter");
    if (legal.length === 0) return;
    const action = knock && this.random.next() < 0.5 ? knock : this.random.pick(legal);
    client.send({ type: "act", action, n: ++this.#n, match: client.state.match });
    // Of two devices, the one whose action comes second may have the lower `n`.
    if (this.#open.length === 1) return;
    for (const { unanswered } of this.#open) unanswered.forEach((sent) => sent.overtaken = true);
  }

  /** As a careful client does with an action whose answer was lost. */
  #repeatLastAction(before: SimClient, client: SimClient) {
    const lost = [...before.unanswered.values()].find(({ n }) => n === this.#n);
    // What the old connection still has under way may now come second, and count as a repeat.
    for (const request of before.unanswered.values()) request.overtaken = request.repeated = true;
    if (lost && lost.match === client.state?.match) client.send({ ...lost, overtaken: false });
  }

  #inLobby() {
    const { random } = this;
    const open = [...this.ledger.books].filter(([, { closed }]) => !closed).map(([name]) => name);
    const roll = random.next();
    if (open.length > 0 && roll < 0.85) {
      return { type: roll < 0.75 ? "join" : "watch", room: random.pick(open) };
    }
    if (roll > 0.97) return { type: "play", game: "tictactoe" };
    return { type: "create", room: `${this.prefix}-${++this.#rooms}`, ...random.pick(ROOMS) };
  }

  #inRoom({ status, seat, slow }: any) {
    if (slow && status === "playing" && this.random.next() < 0.7) return { type: "park" };
    const choices = seat === null
      ? ["look", "rematch", "leave"]
      : status === "waiting"
      ? ["ready", "ready", "look", "look", "look", "say", "start", "start", "bot", "ping", "leave"]
      : status === "over"
      ? ["rematch", "rematch", "leave"]
      : ["look", "look", "look", "say", "say", "who", "rooms", "seats", "park", "resign", "leave"];
    const type = this.random.pick(choices);
    return {
      type,
      ...type === "say" && { text: `${this.prefix} ${++this.#lines}` },
      ...type === "bot" && { level: "easy" },
    };
  }
}
