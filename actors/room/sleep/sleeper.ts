/** What is stored of rooms that have left memory. Its times are on the server's uptime. */
import type { SeatListing } from "../../../protocol/records.ts";

/** What a room leaves behind when it falls asleep: enough to list its seats, and to wake it. */
export interface Sleeper {
  readonly room: string;
  readonly game: string;
  readonly members: readonly { readonly id: string; readonly name: string }[];
  /** When the turn of each player who is on turn ends, by id. */
  readonly turns?: Readonly<Record<string, number | null>>;
  /** In place of that, format 2 has the id of the one player. */
  readonly turn?: string | null;
  /** As the others are shown it. */
  readonly turnEndsMs: number | null;
  readonly wakeMs: number;
  /** Of a room that people drop into by `play`: what they ask for. */
  readonly queue?: string;
}

export interface Heartbeat {
  readonly date: number;
  /** If the last one is longer ago than this, the time since was downtime. */
  readonly graceMs: number;
  /** The latest date that this node has read its uptime for. Time that was shown stays spent. */
  readonly ranUntil: number;
  /** This node has just started. Unless another is running, all of that time was downtime. */
  readonly first: boolean;
}

export interface SleepStore {
  /** Null unless the room of that key is asleep. */
  sleeper(key: string): Promise<Sleeper | null>;
  /** The names of some sleeping rooms that `play` may wake, the last to have been used first. */
  sleepersFor(queue: string, limit: number): Promise<string[]>;
  /** The sleeping rooms that are due first. */
  nextToWake(limit: number): Promise<{ readonly key: string; readonly wakeMs: number }[]>;
  noteUnreadable(key: string): Promise<void>;
  /** True if the room of that key has been unreadable, and has stored no entry since. */
  noteRead(key: string, seq: number): Promise<boolean>;
  /** From now on downtime is counted, unless it already is. */
  countDowntime(date: number): Promise<void>;
  /** Notes that the server runs. Returns all its downtime so far, or null while none is counted. */
  heartbeat(beat: Heartbeat): Promise<number | null>;
}

/** How things stand for a player in a room that is asleep, and stays so. */
export function sleepingSeat(sleeper: Sleeper, player: string, uptimeMs: number): SeatListing {
  const { room, game, members, turn, turns = {} } = sleeper;
  const turnEndsMs = player in turns ? turns[player] : sleeper.turnEndsMs;
  return {
    room,
    game,
    status: "playing",
    yourTurn: player in turns || turn === player,
    ...turnEndsMs !== null && { turnMsLeft: Math.max(0, Math.round(turnEndsMs - uptimeMs)) },
    slow: true,
    others: members.filter(({ id }) => id !== player).map(({ name }) => name),
  };
}
