import { Client, type ClientOptions, ParlorError, type State } from "../sdk/mod.ts";
import { PatientClient } from "./patient_client.ts";

type Options = Record<string, unknown>;

const QUIT_MS = 2000;

interface RobotOptions extends ClientOptions {
  /** Its players ask again when the server is busy. */
  readonly patient?: boolean;
}

/** A crowd of players on one server, who all leave in the end. */
export class Robot {
  readonly #clients: Client[] = [];
  /** Keeps names apart from people's, and from those of another run. */
  readonly #prefix = `robot-${crypto.randomUUID().slice(0, 8)}`;
  #dismissed = false;

  constructor(private readonly url: string, private readonly options: RobotOptions = {}) {}

  /** A connection with no name yet. */
  connect(): Client {
    if (this.#dismissed) throw new Error("The robot has been dismissed");
    const Player = this.options.patient ? PatientClient : Client;
    const client = new Player(this.url, { reconnect: false, ...this.options });
    this.#clients.push(client);
    return client;
  }

  async player(): Promise<Client> {
    const client = this.connect();
    await client.request("hello", { name: `${this.#prefix}-${this.#clients.length}` });
    return client;
  }

  players(count: number): Promise<Client[]> {
    return Promise.all(Array.from({ length: count }, () => this.player()));
  }

  /** New players in a running match, by seat. */
  async match(game: string, options: Options = {}, count = 2): Promise<Client[]> {
    const players = await this.players(count);
    await startMatch(players, { game, options });
    return players;
  }

  /** Gives up every name and seat, so that the rooms close. */
  async dismiss(): Promise<void> {
    this.#dismissed = true;
    const closeAll = (): void => this.#clients.forEach((client) => client.close());
    const timer = setTimeout(closeAll, QUIT_MS);
    const named = this.#clients.filter(({ identity }) => identity);
    await Promise.allSettled(named.map((client) => client.request("quit")));
    clearTimeout(timer);
    closeAll();
  }
}

/** Seats the players in order in a new private room, and waits until all see its match begin. */
export async function startMatch(
  players: readonly Client[],
  wanted: { game: string; preset?: string; options?: Options },
): Promise<void> {
  const [host, ...guests] = players;
  const { room } = await host.request("create", { ...wanted, private: true });
  for (const guest of guests) await guest.request("join", { room });
  const { seats } = await host.until((state) => state.room === room);
  if (seats.needsReady) await Promise.all(players.map((player) => player.request("ready")));
  if (players.length < seats.max) await host.request("start");
  const begun = (state: State): boolean => state.room === room && state.status !== "waiting";
  await Promise.all(players.map((player) => player.until(begun)));
}

/** `ok`, or the code that a request was refused with. */
export async function outcomeOf(request: Promise<unknown>): Promise<string> {
  try {
    await request;
    return "ok";
  } catch (error) {
    if (error instanceof ParlorError) return error.code;
    throw error;
  }
}
