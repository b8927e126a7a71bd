/** A tournament is its spec and its journal. Stored data is read by these types: only add to them. */
import type { BotLevel } from "../../games/contract/game.ts";
import type { RoomOptions } from "../../games/engine/options.ts";
import type { RoomStatus } from "../../protocol/records.ts";
import type { Format } from "../../protocol/tournaments.ts";

/** What is settled when a tournament is made. */
export interface TournamentSpec {
  /** Never used again, unlike the name. */
  readonly id: string;
  readonly name: string;
  readonly game: string;
  readonly version: number;
  readonly format: Format;
  readonly options: RoomOptions;
  /** How many a match needs, and how many it seats. A heat may grow to `most` so that all can play. */
  readonly seats: { readonly min: number; readonly max: number; readonly most?: number };
  /** The seed may deal hands or roles, which a player of one heat would then know in the others. */
  readonly dealsApart?: true;
  /** Anyone may enrol, and not only those who are named. */
  readonly open: boolean;
  readonly named: readonly Entrant[];
  readonly gamesPerPair: number;
  /** Null: as many as the format takes. */
  readonly rounds: number | null;
  readonly noShowMs: number;
  readonly createdAt: number;
  /** Without it, unplayed games get no rules of their own, so that places once given out stand. */
  readonly rules?: 2026;
}

export interface Entrant {
  readonly name: string;
  /** A player's id. Null until they enrol. */
  readonly id: string | null;
  /** The id of the account that had the name when it was listed. */
  readonly listed?: string;
  readonly bot?: BotLevel;
  readonly withdrawn?: boolean;
}

/** One game. Players are indexes of entrants, by seat. One alone has a bye. */
export interface Draw {
  readonly round: number;
  readonly players: readonly number[];
  /** A heat of those who were absent when it was drawn, who forfeit it unless enough of them come. */
  readonly late?: true;
}

/** Its lists follow the pairing's players. */
export interface Outcome {
  readonly points: readonly number[];
  readonly reason: string;
  readonly match?: string;
  /** How many of the others each one placed ahead of. */
  readonly outplaced?: readonly number[];
  readonly scores?: readonly number[];
  readonly corrected?: true;
  /** The game could not finish it. It counts for nothing, and waits for an operator's points. */
  readonly undecided?: true;
}

export interface Pairing extends Draw {
  readonly index: number;
  /** Those of its players who have forfeited it. */
  readonly missing: readonly number[];
  /** Where it is being played. */
  readonly room: string | null;
  readonly outcome: Outcome | null;
  /** The game could not finish its first match. */
  readonly faulted?: true;
}

export interface Tournament {
  readonly spec: TournamentSpec;
  readonly status: RoomStatus;
  /** In seeding order. Once it has started, none is added or removed. */
  readonly entrants: readonly Entrant[];
  readonly pairings: readonly Pairing[];
  /** By entrant: the index of the pairing, other than a bye, that last gave them a result. */
  readonly lastPlayed: readonly number[];
  /** The secret seed that the latest round's matches share, if they do. */
  readonly seed: string | null;
}

/** A tournament between two rounds. */
export interface ToPair extends Tournament {
  /** The entrants who have not enrolled, or who missed the last round and are still away. */
  readonly absent?: readonly number[];
  /** The entrants who are not connected just now, and may or may not come in time. */
  readonly away?: readonly number[];
}

export type Entry =
  /** An index past the last adds an entrant. */
  | {
    readonly type: "enrolled";
    readonly entrant: number;
    readonly name: string;
    readonly id: string;
  }
  | { readonly type: "withdrew"; readonly entrant: number }
  | { readonly type: "started" | "ended" }
  | { readonly type: "paired"; readonly draws: readonly Draw[]; readonly seed?: string }
  /** Journaled before the room opens, so that a match is always found again by its room's name. */
  | { readonly type: "called"; readonly pairing: number; readonly room: string }
  /** It gives up its room, if it has one: the rest may still be called to another. */
  | { readonly type: "missed"; readonly pairing: number; readonly players: readonly number[] }
  /** It gives up its room, and is called again. */
  | { readonly type: "faulted"; readonly pairing: number }
  | { readonly type: "settled"; readonly pairing: number; readonly outcome: Outcome };

export function tournamentOf(spec: TournamentSpec, entries: readonly Entry[] = []): Tournament {
  return applyAll(
    { spec, status: "waiting", entrants: spec.named, pairings: [], lastPlayed: [], seed: null },
    entries,
  );
}

/** Live play and recovery both go through here. */
export function applyAll(before: Tournament, entries: readonly Entry[]): Tournament {
  if (entries.length === 0) return before;
  // One copy serves all the entries, since a journal has two for each of thousands of pairings.
  const [entrants, pairings] = [[...before.entrants], [...before.pairings]];
  const lastPlayed = [...before.lastPlayed];
  let { status, seed } = before;
  const amend = (index: number, to: Partial<Pairing>): void => {
    pairings[index] = { ...pairings[index], ...to };
  };
  for (const entry of entries) {
    switch (entry.type) {
      case "enrolled":
        entrants[entry.entrant] = { name: entry.name, id: entry.id };
        break;
      case "withdrew":
        if (status === "waiting" && before.spec.open) entrants.splice(entry.entrant, 1);
        else entrants[entry.entrant] = { ...entrants[entry.entrant], withdrawn: true };
        break;
      case "started":
      case "ended":
        status = entry.type === "started" ? "playing" : "over";
        break;
      case "paired":
        seed = entry.seed ?? null;
        for (const draw of entry.draws) {
          const index = pairings.length;
          pairings.push({ index, ...draw, missing: [], room: null, outcome: null });
        }
        break;
      case "called":
        amend(entry.pairing, { room: entry.room });
        break;
      case "missed":
        amend(entry.pairing, {
          room: null,
          missing: [...pairings[entry.pairing].missing, ...entry.players],
        });
        break;
      case "faulted":
        amend(entry.pairing, { room: null, faulted: true });
        break;
      case "settled":
        if (!pairings[entry.pairing].outcome && entry.outcome.reason !== "bye") {
          for (const player of pairings[entry.pairing].players) lastPlayed[player] = entry.pairing;
        }
        amend(entry.pairing, { room: null, outcome: entry.outcome });
        break;
      default:
        entry satisfies never;
    }
  }
  return { spec: before.spec, status, entrants, pairings, lastPlayed, seed };
}

/** How many make a heat worth playing. One alone would be sure of the point, unless all play alone. */
export function contestOf({ min, max }: TournamentSpec["seats"]): number {
  return Math.min(Math.max(min, 2), max);
}

/** Those who are still to play it. */
export function expected({ players, missing }: Pairing): readonly number[] {
  return missing.length === 0 ? players : players.filter((player) => !missing.includes(player));
}

/** Those who have played a game, or have been given a point. */
export function whoCame({ pairings }: Tournament): Set<number> {
  const came = new Set<number>();
  for (const { players, missing, outcome } of pairings) {
    outcome?.points.forEach((points, seat) => {
      if (points > 0 || !missing.includes(players[seat])) came.add(players[seat]);
    });
  }
  return came;
}

/** The last round that has been paired, or 0. */
export function lastRound({ pairings }: Tournament): number {
  return pairings.at(-1)?.round ?? 0;
}

/** How the names of a tournament's rooms begin, or those of one round. */
export function roomPrefix({ id }: Pick<TournamentSpec, "id">, round?: number): string {
  return round === undefined ? `t-${id}-` : `t-${id}-${round}-`;
}

/** The prefix of the rooms whose seed is yet to be played by others, and so must not be shown. */
export function sealedPrefix(tournament: Tournament): string | null {
  const { spec, status, seed } = tournament;
  if (status !== "playing") return null;
  if (spec.options.seed !== undefined) return roomPrefix(spec);
  return seed === null ? null : roomPrefix(spec, lastRound(tournament));
}
