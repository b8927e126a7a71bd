import type { Traced } from "../../actors/connection/trace.ts";
import { nameSubject } from "../../actors/connection/tap.ts";
import type { ActorSystem, Address } from "../../actors/runtime/mod.ts";
import type { TraceLine } from "../../protocol/admin.ts";
import { type EventStream, repeat } from "./event_stream.ts";
import { Audience } from "./feeds.ts";
import type { Reach } from "./reach.ts";

const PRESENCE_EVERY_MS = 250;
/** Soon enough for a node that has just joined. */
const NODES_EVERY_MS = 5000;

/** Has connections copy their lines to `to`, and returns how to leave off. */
type Attach = (to: Address<Traced>, note: (text: string) => void) => () => void;

/** Connections' lines. All who trace the same name or address share one actor. */
export class Traces {
  readonly #system: ActorSystem;
  readonly #reach: Reach;
  readonly #audiences = new Map<string, Audience>();

  constructor(system: ActorSystem, reach: Reach) {
    this.#system = system;
    this.#reach = reach;
  }

  /** It follows the name, since a client that does not work tends to connect again and again. */
  ofPlayer(stream: EventStream, name: string): void {
    this.#add(stream, nameSubject(name), (to, note) => {
      let traced: string | null | undefined;
      let askedNodesAt = -Infinity;
      return repeat(this.#system.clock, PRESENCE_EVERY_MS, async () => {
        if (this.#system.clock.now() - askedNodesAt >= NODES_EVERY_MS) {
          await this.#askNodes(nameSubject(name), to);
          askedNodesAt = this.#system.clock.now();
        }
        const player = await this.#reach.player(name);
        const address = player?.connected ? player.connection : null;
        if (address === traced) return;
        traced = address;
        if (!player?.connected) return note("Not connected.");
        this.#system.send(player.connection, { type: "trace", to });
        note(`Connected by ${player.transport} from ${player.remote}.`);
      });
    });
  }

  /** New connections from their first line: for a client that never gets as far as a name. */
  ofAddress(stream: EventStream, remote: string): void {
    this.#add(stream, `address ${remote}`, (to, note) => {
      let told = false;
      return repeat(this.#system.clock, NODES_EVERY_MS, async () => {
        await this.#askNodes(remote, to);
        if (!told) note(`Waiting for new connections from ${remote}.`);
        told = true;
      });
    });
  }

  /** Each node's gate then hands `to` the new connections that have this address or name. */
  #askNodes(remote: string, to: Address<Traced>): Promise<unknown> {
    return this.#reach.askNodes<boolean>((replyTo) => ({ type: "trace", remote, to, replyTo }));
  }

  #add(stream: EventStream, key: string, attach: Attach): void {
    const audience: Audience = this.#audiences.get(key) ?? new Audience(() => {
      const stop = this.#start(attach, (line) => audience.send("line", line));
      return () => {
        stop();
        this.#audiences.delete(key);
      };
    });
    this.#audiences.set(key, audience);
    audience.add(stream);
  }

  #start(attach: Attach, tell: (line: TraceLine) => void): () => void {
    const system = this.#system;
    const tracer = system.spawn<Traced>(system.freshAddress("tracer"), {
      kind: "tracer",
      create: () => ({
        receive: ({ from, direction, text, date }) =>
          tell({ direction, text, date, connection: from }),
      }),
    });
    const detach = attach(
      tracer,
      (text) => tell({ direction: "note", text, date: system.clock.date() }),
    );
    return () => {
      detach();
      system.stop(tracer);
    };
  }
}
