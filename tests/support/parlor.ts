import assert from "node:assert/strict";
import type { PasswordHasher } from "../../actors/services.ts";
import type { Store } from "../../actors/store.ts";
import { BUILT_IN_GAMES } from "../../games/built_in.ts";
import { Catalog } from "../../games/engine/catalog.ts";
import type { Game } from "../../games/contract/game.ts";
import { seededRandom } from "../../games/contract/random.ts";
import type { Transport } from "../../actors/connection/codec.ts";
import { Core, type CoreOptions } from "../../server/node/core.ts";
import { jsonLines } from "../../server/transports/json/mod.ts";
import { ALPHABET } from "../../actors/random_text.ts";
import { MemoryStore } from "./memory_store.ts";
import { FakeClock } from "./fake_clock.ts";
import { FakeSocket } from "./fake_socket.ts";
import { JsonClient } from "./json_client.ts";

export interface ParlorOptions extends Partial<Omit<CoreOptions, "clock">> {
  readonly games?: readonly Game[];
  readonly seed?: string;
  readonly clock?: FakeClock;
}

const instantHasher: PasswordHasher = {
  hash: (password) => Promise.resolve(`reversed:${[...password].reverse().join("")}`),
  verify: async (password, hash) => hash === await instantHasher.hash(password),
};

/** The real actors on a fake clock, fake sockets and a store in memory. Limits and bots are off. */
export class TestParlor {
  readonly clock: FakeClock;
  readonly store: Store;
  /** Exceptions in actors. Any that a test has not taken out fails it at the end. */
  readonly crashes: { address: string; error: unknown }[] = [];
  core!: Core;
  readonly #options: CoreOptions;
  readonly #sockets = new Set<FakeSocket>();

  private constructor({ games = [], seed = "test", ...options }: ParlorOptions) {
    const random = seededRandom(seed);
    this.clock = options.clock ?? new FakeClock();
    this.store = options.store ?? new MemoryStore();
    this.#options = {
      catalog: new Catalog([
        ...BUILT_IN_GAMES.filter((g) => !games.some(({ id }) => id === g.id)),
        ...games,
      ]),
      rateLimit: 0,
      maxPerAddress: 0,
      maxConnections: 0,
      localAddresses: null,
      holdMs: 120_000,
      botAfterMs: 0,
      retentionMs: 0,
      ignoresPauses: true,
      hasher: instantHasher,
      randomText: (length) => Array.from({ length }, () => ALPHABET[random.int(32)]).join(""),
      onCrash: (address, error) => this.crashes.push({ address, error }),
      ...options,
      clock: this.clock,
      store: this.store,
    };
  }

  static async start(options: ParlorOptions = {}) {
    const parlor = new TestParlor(options);
    await parlor.boot();
    return parlor;
  }

  get system() {
    return this.core.system;
  }

  /** Starts a core on the store as it is. */
  async boot(changes: Partial<CoreOptions> = {}) {
    this.core = new Core({ ...this.#options, ...changes });
    this.core.openLobby();
    await this.run(this.core.recover().then(() => this.core.recoverRest()));
  }

  /** As `kill -9` would: nothing more is said or saved. */
  kill() {
    for (const socket of this.#sockets) socket.stalled = true;
    this.system.shutdown();
    for (const socket of this.#sockets) socket.destroy();
    this.#sockets.clear();
  }

  async restart(changes: Partial<CoreOptions> = {}) {
    this.kill();
    if (this.store instanceof MemoryStore) this.store.reopen();
    await this.boot(changes);
  }

  /** Lets the actors work while waiting for something that needs no time to pass. */
  async run<Value>(promise: Promise<Value>): Promise<Value> {
    return (await Promise.all([promise, this.clock.settle()]))[0];
  }

  /** A raw connection to any codec. */
  open(transport: Transport, remote?: string) {
    const socket = new FakeSocket(remote);
    this.#sockets.add(socket);
    this.core.gate.admit(socket, transport);
    return socket;
  }

  /** A JSON client with no name yet. */
  connect(remote?: string) {
    const socket = this.open(jsonLines, remote);
    const client = new JsonClient({
      write: (text) => socket.send(text),
      close: () => socket.destroy(),
      settle: () => this.clock.settle(),
      now: () => this.clock.now(),
    });
    socket.onData = (bytes) => client.hear(new TextDecoder().decode(bytes));
    socket.onClose = () => client.hearClose();
    return Object.assign(client, { socket });
  }

  async player(name: string, fields: object = {}) {
    const client = this.connect();
    await client.ok("hello", { name, ...fields });
    return client;
  }

  /** The same person on a new connection. */
  async resume({ token }: { token: string }) {
    const client = this.connect();
    return Object.assign(client, { resumed: await client.ok("resume", { token }) });
  }

  /** Players in a match that has begun, by seat. */
  async match(game: string, options: object = {}, seats = 2, room = "r") {
    const players = [];
    for (let seat = 0; seat < seats; seat++) {
      players.push(await this.player(`${room}${seat}`));
      if (seat === 0) await players[0].ok("create", { game, room, options });
      else await players[seat].ok("join", { room });
    }
    if (players[0].state.seats.needsReady) {
      for (const player of players) {
        await player.ok("ready");
      }
    }
    if (players[0].state.status === "waiting") await players[0].ok("start");
    return players;
  }

  async [Symbol.asyncDispose]() {
    this.kill();
    await this.clock.settle();
    if (this.store instanceof MemoryStore) await this.store.pruned;
    assert.deepEqual(this.crashes, []);
  }
}
