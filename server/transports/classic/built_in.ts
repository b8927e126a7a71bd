import type { Codec, Wire } from "../../../actors/connection/codec.ts";
import type { Commons } from "./classic_codec.ts";

/** A game whose original client can connect. */
export interface ClassicPort {
  readonly game: string;
  /** Where that client expects its server. */
  readonly port: number;
  load(): Promise<{ default: new (wire: Wire, commons: Commons, game: string) => Codec }>;
}

export const CLASSIC_PORTS: readonly ClassicPort[] = [
  { game: "tictactoe", port: 1478, load: () => import("./tictactoe.ts") },
  { game: "dara", port: 9090, load: () => import("./dara.ts") },
  { game: "treasure", port: 8080, load: () => import("./treasure.ts") },
  { game: "battleship", port: 5824, load: () => import("./battleship.ts") },
  { game: "bombman", port: 2333, load: () => import("./bombman.ts") },
];

/** The setting that moves a game's port. */
export function portSetting(game: string): `classic${string}Port` {
  return `classic${game[0].toUpperCase()}${game.slice(1)}Port`;
}

/** What the listener, its transport and its entry in a server's `ports` are called. */
export function listenerName(game: string): string {
  return `classic-${game}`;
}
