/** What fills the event streams. Each feed works only while a stream is open on it. */
import type { Clock } from "../../actors/runtime/mod.ts";
import type { RoomDetail, Stats } from "../../protocol/admin.ts";
import { ApiError } from "./errors.ts";
import { type EventStream, repeat } from "./event_stream.ts";
import type { Reach } from "./reach.ts";

const STATS_EVERY_MS = 1000;
const HISTORY_MS = 300_000;
const ROOM_EVERY_MS = 100;

/** Streams that share one source, which runs from the first one's opening to the last one's close. */
export class Audience {
  readonly #streams = new Set<EventStream>();
  readonly #start: () => () => void;
  #stop = (): void => {};

  constructor(start: () => () => void) {
    this.#start = start;
  }

  add(stream: EventStream): void {
    this.#streams.add(stream);
    if (this.#streams.size === 1) this.#stop = this.#start();
    stream.onClose(() => {
      this.#streams.delete(stream);
      if (this.#streams.size === 0) this.#stop();
    });
  }

  send(event: string, data: unknown): void {
    for (const stream of this.#streams) stream.send(event, data);
  }
}

/** The server's figures, with what was gathered in the last minutes to begin a chart. */
export class StatsFeed {
  readonly #clock: Clock;
  readonly #audience: Audience;
  #history: Stats[] = [];

  constructor(clock: Clock, reach: Reach) {
    this.#clock = clock;
    this.#audience = new Audience(() =>
      repeat(clock, STATS_EVERY_MS, async () => {
        const stats = await reach.stats();
        this.#history = [...this.#recent(), stats];
        this.#audience.send("stats", stats);
      })
    );
  }

  add(stream: EventStream, withHistory: boolean): void {
    if (withHistory) stream.send("history", this.#recent());
    this.#audience.add(stream);
  }

  #recent(): Stats[] {
    return this.#history.filter(({ date }) => date > this.#clock.date() - HISTORY_MS);
  }
}

/** Sends a room whenever it has changed. It asks, so that a room does nothing for being watched. */
export function followRoom(
  stream: EventStream,
  clock: Clock,
  inspect: () => Promise<RoomDetail>,
): void {
  let sent = "";
  stream.onClose(repeat(clock, ROOM_EVERY_MS, async () => {
    try {
      const room = await inspect();
      const { seq, paused, players, spectators, chat, places } = room;
      const mark = JSON.stringify([seq, paused, players, spectators, chat.at(-1), places.at(-1)]);
      if (mark !== sent) stream.send("room", room);
      sent = mark;
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "no_such_room")) throw error;
      stream.send("closed", {});
      stream.close();
    }
  }));
}
