import type { Catalog } from "../games/engine/catalog.ts";
import type { Authenticate } from "./embedding/contract.ts";
import type { JournalMessage } from "./journal/messages.ts";
import type { Limits, Quota } from "./limits.ts";
import type { Load } from "./load.ts";
import { type PasswordsMessage, type PlayersMessage, playersOn } from "./player/messages.ts";
import type { Sanctions } from "./player/sanctions.ts";
import type { Recaps } from "./replay/recaps.ts";
import type { Replays } from "./replay/replays.ts";
import { roomsOn, type SupervisorMessage } from "./room/messages.ts";
import type { AlarmMessage } from "./room/sleep/messages.ts";
import type { Uptime } from "./room/sleep/uptime.ts";
import type { Address, RunningClock } from "./runtime/mod.ts";
import type { Store } from "./store.ts";
import type { Draw, ToPair } from "./tournament/state.ts";

/** What actors report, for the operator's figures. */
export interface Meter {
  /** A room committed `count` actions, the oldest of them accepted `latencyMs` before. */
  moved(count: number, latencyMs: number): void;
  refused(code: string): void;
  committed(latencyMs: number): void;
  /** The server ended a connection for a fault of the client's. */
  droppedClient(reason: string): void;
}

export interface PasswordHasher {
  /** One that is `random`, and as long as a token, needs no slow hash. */
  hash(password: string, random?: boolean): Promise<string>;
  verify(password: string, hash: string): Promise<boolean>;
  /** Whether it was made at a lower cost than today's. */
  isWeak?(hash: string): boolean;
}

/** The actors of which each node has one. */
export interface NodeActors {
  readonly rooms: Address<SupervisorMessage>;
  readonly alarm: Address<AlarmMessage>;
  readonly players: Address<PlayersMessage>;
  readonly journal: Address<JournalMessage>;
  readonly passwords: Address<PasswordsMessage>;
}

export function nodeActors(node: string): NodeActors {
  return {
    rooms: roomsOn(node),
    alarm: `alarm@${node}`,
    players: playersOn(node),
    journal: `journal@${node}`,
    passwords: `passwords@${node}`,
  };
}

/** All that the actors of one node take from outside. */
export interface Services extends NodeActors {
  readonly catalog: Catalog;
  readonly store: Store;
  readonly meter: Meter;
  readonly limits: Limits;
  readonly load: Load;
  /** The bots in the rooms of this node. */
  readonly bots: Quota;
  /** The actors' clock, for those who must know of the server's pauses. */
  readonly pauses: Pick<RunningClock, "watchUntil" | "onPause">;
  readonly uptime: Uptime;
  /** Pairs a tournament's next round. */
  nextDraws(tournament: ToPair): Draw[] | Promise<Draw[]>;
  readonly sanctions: Sanctions;
  readonly replays: Replays;
  readonly recaps: Recaps;
  /** With it, only the users of the app that Parlor is part of may play. */
  readonly authenticate?: Authenticate;
  /** For how long at most the app's word for a user holds. */
  readonly appSessionMs: number;
  /** The app takes results, so this node has a reporter. */
  readonly reportsResults?: boolean;
  /** So many unguessable letters and digits, worth 5 bits each. */
  randomText(length: number): string;
  /** What the server calls itself. */
  readonly title?: string;
  /** Only existing accounts get in. */
  readonly accountsOnly?: boolean;
  /** How long a seat waits for a player who has dropped. */
  readonly holdMs: number;
  /** How long a quick match waits before it takes a bot. 0 is for ever. */
  readonly botAfterMs: number;
}
