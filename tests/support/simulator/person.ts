// deno-lint-ignore-file no-explicit-any
import { legalActions } from "../../../games/engine/match.ts";
import type { Random } from "../../../games/contract/random.ts";
import { NOTHING_KNOWN, SIGN_INS } from "../../../protocol/known.ts";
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
  { game: "masks", options: { turnMs: 3000 } },
  { game: "commons", options: { ticks: 120 } },
  { game: "commons", options: { ticks: 120, seats: 2 } },
  { game: "bombman", options: { fuseMs: 400, timeLimitMs: 10_000 } },
];

/** Several people may want these, one after another. */
const COMMON_NAMES = ["Alex", "Kim", "小明"];
export const TOURNAMENT = "cup";

/** Someone who does anything at random, on up to three devices, and comes back when cut off. */
export class Person {
  /** Every connection that it has had, newest last. */
  readonly clients: SimClient[] = [];
  #token: string | null = null;
  /** The name that it has tried to register. */
  #account: string | null = null;
  #n = 0;
  #serial = 0;

  constructor(
    readonly prefix: string,
    readonly parlor: TestParlor,
    readonly ledger: Ledger,
    readonly random: Random,
    readonly onFault: (error: unknown) => void,
    /** An onlooker only makes a crowd, in a match where all act at once. */
    readonly role: "player" | "onlooker" = "player",
  ) {}

  get client() {
    return this.clients.at(-1);
  }

  get live() {
    return this.clients.filter(({ live }) => live);
  }

  /** Also while the last connection is still open, which it then replaces or joins. */
  connect() {
    const { random, client: before } = this;
    const socket = this.parlor.open(jsonLines);
    // A client that reconnects keeps what it knew, and one that is reloaded does not.
    const known = before?.socket.closed && random.next() < 0.6 ? before.known : NOTHING_KNOWN;
    const client = new SimClient(
      socket,
      known,
      this.ledger,
      this.parlor.clock,
      (request, answer) => {
        if (answer.token) this.#token = answer.token;
        if (answer.code === "session_ended") {
          client.send({ type: "reauthenticate", token: this.#appToken });
        }
        if (!SIGN_INS.has(request.type)) return;
        if (answer.code === "bad_credentials" && request.type === "login") this.#account = null;
        else if (answer.code === "bad_credentials") this.#token = null;
        if (client.player === null) socket.halfClose();
        else if (before?.player === client.player) this.#repeatLastAction(before, client);
      },
    );
    socket.onData = (bytes) => {
      try {
        client.hear(new TextDecoder().decode(bytes));
      } catch (error) {
        this.onFault(error);
      }
    };
    this.clients.push(client);
    client.send({ ...this.#signIn(client), lean: client.lean = random.next() < 0.6 });
  }

  comeBack() {
    if (this.live.length === 0 && this.client?.socket.closed !== false) this.connect();
  }

  /** Does one thing. Unless `restless`, that is only to come back and play on. */
  step(restless: boolean) {
    const { random } = this;
    if (!this.client || this.client.socket.closed || this.client.socket.stalled) {
      return this.connect();
    }
    if (!this.client.live) return;
    const client = random.pick(this.live);
    const { state } = client;
    const busy = [...client.unanswered.values()].some(({ type }) => type !== "act");
    if (busy || restless && random.next() < 0.2 && client.catchUp()) return;
    if (restless && state?.match && random.next() < 0.03) {
      const { room, match, seq } = state;
      return client.send({ type: "position", room, match, seq: Math.floor(random.next() * seq) });
    }
    if (this.role === "onlooker") return restless ? this.#lookOn(client) : undefined;
    if (restless && random.next() < (state ? 0.06 : 0.3)) {
      return client.send(this.#anywhere(client));
    }
    if (state?.status === "playing" && state.seat !== null && (!restless || random.next() < 0.9)) {
      for (let burst = random.pick([1, 1, 1, 3]); burst > 0; burst--) this.#act(client);
    } else if (restless) client.send(state ? this.#inRoom(state) : this.#inLobby(client));
  }

  #lookOn(client: SimClient) {
    const { running, books } = this.ledger;
    const room = running.find((name) => books.get(name)!.states.at(-1)!.match!.turn === null);
    if (room && room !== client.state?.room) client.send({ type: "watch", room });
  }

  get #password() {
    return `password of ${this.prefix}`;
  }

  get #fresh() {
    return `${this.prefix}-${++this.#serial}`;
  }

  /** Several users have one name, and never another, since rooms keep the name that sat down. */
  get #appToken() {
    return `${this.prefix} ${COMMON_NAMES[this.prefix.charCodeAt(0) % 2]}`;
  }

  #signIn({ state }: SimClient) {
    const { random } = this;
    const share = this.live.length < 3 && random.next() < 0.6;
    const back = random.pick([
      {},
      {},
      { back: "lobby" },
      state ? { back: state.seat === null ? "watch" : "seat", room: state.room } : {},
    ]);
    if (this.#account && (!this.#token || random.next() < 0.3)) {
      return { type: "login", name: this.#account, password: this.#password, share, ...back };
    }
    // Now and then a guest loses the token, and whoever they were stays behind.
    if (this.#token && random.next() < 0.95) {
      return { type: "resume", token: this.#token, share, ...back };
    }
    if (this.parlor.core.services.authenticate) {
      return { type: "authenticate", token: this.#appToken, share, ...back };
    }
    const name = this.role === "player" && random.next() < 0.6
      ? random.pick(COMMON_NAMES)
      : this.#fresh;
    return { type: "hello", name, views: random.next() < 0.3 };
  }

  #act(client: SimClient) {
    const { random } = this;
    const { seat, game } = client.state;
    const { match } = this.ledger.stateShown(client.state)!;
    if (!match || seat >= match.seats) return;
    const legal = legalActions(this.ledger.catalog.find(game)!, match, seat, match.now + 500);
    const knock = legal.find((action: any) => action.type === "enter");
    if (legal.length === 0) return;
    const action = knock && random.next() < 0.5 ? knock : random.pick(legal);
    // Two devices count by themselves, and so may give one number to different actions.
    const repeated = this.live.length > 1 && this.#n > 0 && random.next() < 0.2;
    if (repeated) this.#markRepeated();
    const n = repeated ? this.#n : ++this.#n;
    client.send({ type: "act", action, n, match: client.state.match, repeated });
  }

  /** As a careful client does with an action whose answer was lost. */
  #repeatLastAction(before: SimClient, client: SimClient) {
    const lost = [...before.unanswered.values()].find(({ n }) => n === this.#n);
    this.#markRepeated();
    if (lost && lost.match === client.state?.match) client.send({ ...lost });
  }

  /** One copy of the last action may now be refused, while the other is played. */
  #markRepeated() {
    for (const { unanswered } of this.clients) {
      for (const request of unanswered.values()) request.repeated ||= request.n === this.#n;
    }
  }

  /** What has nothing to do with the room in view. */
  #anywhere({ known: { identity, news }, player }: SimClient) {
    const { random, ledger } = this;
    const name = random.pick([...ledger.names, ...COMMON_NAMES]);
    const unread = news.filter(({ read }) => !read);
    const password = this.#password;
    const type = random.pick([
      ...["tell", "tell", "tell", "tell", "news", "enroll", "enroll", "enroll"],
      ...unread.length > 0 ? ["read", "read", "decline"] : [],
      identity!.registered ? random.pick(["password", "unregister"]) : "register",
      random.pick(["block", "unblock", "withdraw", "quit", "seats"]),
    ]);
    switch (type) {
      case "tell":
        return { type, name, text: this.#fresh };
      case "read": {
        const one = random.pick(unread);
        ledger.mail.letGo(player!, one);
        return { type, item: one.item };
      }
      case "decline":
        return { type, room: (random.pick(unread) as any).room ?? "nowhere" };
      case "block":
        ledger.mail.blockers.add(player!);
        return { type, name };
      case "register":
        this.#account = identity!.name;
        return { type, password };
      default:
        return { type, name, password, old: password, tournament: TOURNAMENT };
    }
  }

  #inLobby({ known: { news, seats } }: SimClient) {
    const { random } = this;
    const open = [...this.ledger.books].filter(([, { closed }]) => !closed).map(([name]) => name);
    const own = [
      ...news.flatMap((one) => one.type === "invitation" && !one.read ? one.room : []),
      ...seats.map(({ listing }) => listing.room),
    ];
    if (own.length > 0 && random.next() < 0.5) return { type: "join", room: random.pick(own) };
    const roll = random.next();
    const party = open.find((name) => this.ledger.books.get(name)!.states[0].spec.screen);
    if (party && roll < 0.4) return { type: "join", room: party, wait: true };
    if (open.length > 0 && roll < 0.75) {
      return { type: roll < 0.65 ? "join" : "watch", room: random.pick(open), wait: roll < 0.5 };
    }
    if (roll > 0.97) return { type: "play", game: "tictactoe" };
    if (random.next() < 0.3) {
      const duels = ROOMS.filter(({ game }) => game === "tictactoe" || game === "dara");
      return {
        type: "challenge",
        name: random.pick([...this.ledger.names]),
        ...random.pick(duels),
      };
    }
    const terms = random.pick(ROOMS);
    const screen = !terms.slow && random.next() < 0.25;
    return { type: "create", room: this.#fresh, ...terms, screen };
  }

  #inRoom({ room, status, seat, slow, players, takebacks, role }: any) {
    const asked = players.some((one: any) => one.seat !== seat && (one.takeback || one.draw));
    if (status === "playing" && seat !== null && this.random.next() < (asked ? 0.8 : 0.2)) {
      const types = asked
        ? "takeback takeback decline draw"
        : takebacks
        ? "takeback takeback takeback draw abort"
        : "takeback draw look look abort";
      return { type: this.random.pick(types.split(" ")), room };
    }
    if (slow && status === "playing" && this.random.next() < 0.7) return { type: "park" };
    const choices = role === "host"
      ? status === "over"
        ? "rematch rematch rematch say leave"
        : status === "playing"
        ? "look look look say say ping ping rematch kick park abort"
        : "look look say start start start start bot kick kick park leave"
      : role === "next"
      ? "look look look look say say ping ping park leave"
      : seat === null
      ? "look say rematch leave"
      : status === "waiting"
      ? "ready ready look look look say start start bot kick ping park leave"
      : status === "over"
      ? "rematch rematch say leave"
      : "look look look say say who rooms seats park resign leave";
    const type = this.random.pick(choices.split(" "));
    return {
      type,
      ...type === "say" && { text: this.#fresh },
      ...type === "kick" && { seat: this.random.int(3) },
      ...type === "bot" && { level: "easy" },
    };
  }
}
