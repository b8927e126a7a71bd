/** What fills the event streams. Each feed works only while a stream is open on it. */
import type { Clock } from "../../actors/runtime/mod.ts";
import type { RoomDetail, Stats } from "../../protocol/admin.ts";
import { ApiError } from "./errors.ts";
import { type EventStream, repeat } from "./event_stream.ts";
import type { Reach } from "./reach.ts";

const STATS_EVERY_MS = 1000;
const HISTORY_MS = 300_000;
const ROOM_EVERY_MS = 100;

export type Feed = (stream: EventStream) => void;

/** One source for many streams, which runs from the first one's opening to the last one's close. */
export function sharedFeed(start: (send: EventStream["send"]) => () => void): Feed {
  const streams = new Set<EventStream>();
  let stop: () => void;
  return (stream) => {
    streams.add(stream);
    if (streams.size === 1) stop = start((...event) => streams.forEach((to) => to.send(...event)));
    stream.onClose(() => {
      streams.delete(stream);
      if (streams.size === 0) stop();
    });
  };
}

/** The server's figures, and what was gathered of them in the last minutes to begin a chart. */
export function statsFeed(clock: Clock, reach: Reach): (withHistory: boolean) => Feed {
  let history: Stats[] = [];
  const recent = (): Stats[] => history.filter(({ date }) => date > clock.date() - HISTORY_MS);
  const follow = sharedFeed((send) =>
    repeat(clock, STATS_EVERY_MS, async () => {
      const stats = await reach.stats();
      history = [...recent(), stats];
      send("stats", stats);
    })
  );
  return (withHistory) => (stream) => {
    if (withHistory) stream.send("history", recent());
    follow(stream);
  };
}

/** Sends a room whenever it has changed. It asks, so that a room does nothing for being watched. */
export function roomFeed(clock: Clock, inspect: () => Promise<RoomDetail>): Feed {
  let sent = "";
  return (stream) =>
    stream.onClose(repeat(clock, ROOM_EVERY_MS, async () => {
      try {
        const room = await inspect();
        const { seq, paused, slowed, players, spectators, chat, places } = room;
        const latest = [chat.at(-1), places.at(-1)];
        const mark = JSON.stringify([seq, paused, slowed, players, spectators, latest]);
        if (mark !== sent) stream.send("room", room);
        sent = mark;
      } catch (error) {
        if (!(error instanceof ApiError && error.code === "no_such_room")) throw error;
        stream.send("closed", {});
        stream.close();
      }
    }));
}
