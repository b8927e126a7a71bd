import type { Traced } from "../../actors/connection/trace.ts";
import { nameSubject } from "../../actors/connection/tap.ts";
import type { ActorSystem, Address } from "../../actors/runtime/mod.ts";
import type { TraceLine } from "../../protocol/admin.ts";
import { type EventStream, repeat } from "./event_stream.ts";
import { type Feed, sharedFeed } from "./feeds.ts";
import type { Reach } from "./reach.ts";

const PRESENCE_EVERY_MS = 250;
/** Soon enough for a node that has just joined. */
const NODES_EVERY_MS = 5000;

/** Has connections copy their lines to `to`. It is repeated for as long as anyone traces. */
type Attach = (to: Address<Traced>, note: (text: string) => void) => Promise<void>;

/** Connections' lines. All who trace the same name or address share one actor. */
export class Traces {
  readonly #feeds = new Map<string, Feed>();

  constructor(private readonly system: ActorSystem, private readonly reach: Reach) {}

  /** It follows the name, since a client that does not work tends to connect again and again. */
  ofPlayer(stream: EventStream, name: string): void {
    const { clock } = this.system;
    let traced: string | null | undefined;
    let askedNodesAt = -Infinity;
    this.#add(stream, nameSubject(name), PRESENCE_EVERY_MS, async (to, note) => {
      if (clock.now() - askedNodesAt >= NODES_EVERY_MS) {
        await this.reach.askNodes({ type: "trace", remote: nameSubject(name), to });
        askedNodesAt = clock.now();
      }
      const player = await this.reach.player(name);
      const address = player?.connected ? player.connection : null;
      if (address === traced) return;
      traced = address;
      if (!player?.connected) return note("Not connected.");
      this.system.send(player.connection, { type: "trace", to });
      note(`Connected by ${player.transport} from ${player.remote}.`);
    });
  }

  /** New connections from their first line: for a client that never gets as far as a name. */
  ofAddress(stream: EventStream, remote: string): void {
    let told = false;
    this.#add(stream, `address ${remote}`, NODES_EVERY_MS, async (to, note) => {
      await this.reach.askNodes({ type: "trace", remote, to });
      if (!told) note(`Waiting for new connections from ${remote}.`);
      told = true;
    });
  }

  #add(stream: EventStream, key: string, everyMs: number, attach: Attach): void {
    const { system } = this;
    const feed = sharedFeed((send) => {
      const tell = (line: TraceLine): void => send("line", line);
      const tracer = system.spawn<Traced>(system.freshAddress("tracer"), {
        kind: "tracer",
        create: () => ({
          receive: ({ from, direction, text, date }) =>
            tell({ direction, text, date, connection: from }),
        }),
      });
      const note = (text: string) => tell({ direction: "note", text, date: system.clock.date() });
      const stop = repeat(system.clock, everyMs, () => attach(tracer, note));
      return () => {
        stop();
        system.stop(tracer);
        this.#feeds.delete(key);
      };
    });
    this.#feeds.getOrInsert(key, feed)(stream);
  }
}
