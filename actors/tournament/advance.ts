/**
 * A tournament as a pure function: given who is there and which matches have ended, `advance` gives
 * the entries to journal. It has no clock, mailbox or store.
 */
import { FAULT } from "../../games/engine/match.ts";
import type { FinishedMatch } from "../store.ts";
import {
  applyAll,
  contestOf,
  type Draw,
  type Entry,
  expected,
  lastRound,
  type Outcome,
  type Pairing,
  roomPrefix,
  sealedPrefix,
  type ToPair,
  type Tournament,
  whoCame,
} from "./state.ts";

const ROOM_SUFFIX_LENGTH = 6;
/** 130 bits. */
const SEED_LENGTH = 26;

/** What a tournament knows of the world outside its journal. */
export interface Scene {
  /** Null for a player who is connected. Otherwise, for how long they have been waited for. */
  awayMs(player: string | null): number | null;
  /** Of a room that was closed after waiting out `noShowMs`, the ids of those who came. Otherwise null. */
  seatedInOverdue(room: string): readonly string[] | null;
  /** Matches that have been stored, by the name of their room. */
  readonly finished: ReadonlyMap<string, Pick<FinishedMatch, "id" | "members" | "result">>;
  randomText(length: number): string;
}

/**
 * The entries of one step. After them there may be more to do: ask again. Once a round is over,
 * `toPair` needs its `nextDraws`, which can take long to find, and then the entry `paired`.
 */
export function advance(
  tournament: Tournament,
  scene: Scene,
): { entries: Entry[]; toPair?: ToPair } {
  if (tournament.status !== "playing") return { entries: [] };
  const entries = tournament.pairings.flatMap((pairing) =>
    pairing.room === null ? NOTHING : follow(tournament, pairing, pairing.room, scene)
  );
  const next = applyAll(tournament, entries);
  const due = next.pairings.filter(({ outcome }) => !outcome);
  if (due.length > 0) return { entries: [...entries, ...call(next, due, scene)] };
  return next.pairings.some(({ outcome }) => outcome!.undecided)
    ? { entries }
    : { entries, toPair: { ...next, ...attendance(next, scene) } };
}

function attendance(tournament: Tournament, scene: Scene): Pick<ToPair, "absent" | "away"> {
  const { entrants } = tournament;
  const away = entrants.flatMap(({ id, bot }, entrant) =>
    id === null || !bot && scene.awayMs(id) !== null ? entrant : []
  );
  const missed = whoMissed(tournament, lastRound(tournament));
  return { away, absent: away.filter((one) => entrants[one].id === null || missed.has(one)) };
}

function whoMissed({ pairings }: Tournament, round: number): Set<number> {
  return new Set(pairings.flatMap((one) => one.round === round ? one.missing : []));
}

const NOTHING: readonly Entry[] = [];

function follow(tournament: Tournament, pairing: Pairing, room: string, scene: Scene): Entry[] {
  const { entrants } = tournament;
  const match = scene.finished.get(room);
  if (match?.result.reason === FAULT) {
    // A shared seed would deal its players what they have already seen.
    const again = !pairing.faulted && sealedPrefix(tournament) === null;
    if (again) return [{ type: "faulted", pairing: pairing.index }];
    const points = pairing.players.map(() => 0);
    const outcome = { points, reason: FAULT, match: match.id, undecided: true } as const;
    return [{ type: "settled", pairing: pairing.index, outcome }];
  }
  if (match) {
    const seats = pairing.players.map((player) =>
      match.members.findIndex(({ id }) => id === entrants[player].id)
    );
    return [{ type: "settled", pairing: pairing.index, outcome: outcomeOf(match, seats) }];
  }
  const seated = scene.seatedInOverdue(room);
  const players = expected(pairing).filter((player) =>
    seated && !seated.includes(entrants[player].id!)
  );
  return players.length > 0 ? [{ type: "missed", pairing: pairing.index, players }] : [];
}

/** `seats` has the seat of each of the pairing's players, or -1. */
function outcomeOf(
  { id, members, result }: Pick<FinishedMatch, "id" | "members" | "result">,
  seats: readonly number[],
): Outcome {
  const { winners, ranking, scores, reason } = result;
  const ranked = (seat: number) => ranking?.find((row) => row.seat === seat);
  const placeOf = (seat: number): number =>
    seat === -1
      ? Infinity
      : ranked(seat)?.place ?? (winners.includes(seat) ? 1 : winners.length + 1);
  const drawn = winners.length === 0 || winners.length === members.length && members.length > 1;
  // Those who have all walked out of a match have not drawn it.
  const half = reason === "abandoned" ? 0 : 0.5;
  const best = Math.min(...seats.map(placeOf));
  return {
    points: seats.map((seat) =>
      drawn ? (placeOf(seat) === best ? half : 0) : Number(winners.includes(seat))
    ),
    reason,
    match: id,
    outplaced: seats.map((seat) => seats.filter((other) => placeOf(other) > placeOf(seat)).length),
    ...(ranking || scores) &&
      { scores: seats.map((seat) => ranked(seat)?.score ?? scores?.[seat] ?? 0) },
  };
}

/** Calls every pairing whose players are there and free, the earliest first. */
function call(tournament: Tournament, due: readonly Pairing[], scene: Scene): Entry[] {
  const { spec, entrants } = tournament;
  let came: Set<number> | undefined;
  const busy = new Set(due.filter(({ room }) => room !== null).flatMap(expected));
  const awayMs = entrants.map(({ id, bot, withdrawn }) =>
    withdrawn ? Infinity : bot ? null : scene.awayMs(id)
  );
  const isFree = (player: number): boolean => !busy.has(player);
  /** A bye waits only for one who has never come. */
  const awaited = (pairing: Pairing): number[] =>
    expected(pairing).filter((player) =>
      awayMs[player] !== null &&
      (pairing.players.length >= spec.seats.min || !(came ??= whoCame(tournament)).has(player))
    );
  const entries: Entry[] = [];
  const shortHanded: Pairing[] = [];
  for (const pairing of due) {
    const players = expected(pairing);
    if (pairing.room !== null || !players.every(isFree)) continue;
    if (awaited(pairing).length > 0) shortHanded.push(pairing);
    else if (pairing.late && players.length > 0 && players.length < contestOf(spec.seats)) {
      entries.push({ type: "missed", pairing: pairing.index, players });
    } else if (players.length < spec.seats.min) {
      entries.push({ type: "settled", pairing: pairing.index, outcome: walkover(pairing) });
    } else {
      const room = roomPrefix(spec, pairing.round) + scene.randomText(ROOM_SUFFIX_LENGTH);
      entries.push({ type: "called", pairing: pairing.index, room });
      for (const player of players) busy.add(player);
    }
  }
  // Nobody forfeits to an opponent who has another match to play meanwhile.
  for (const pairing of shortHanded.filter((pairing) => expected(pairing).every(isFree))) {
    const players = awaited(pairing).filter((player) => awayMs[player]! >= spec.noShowMs);
    if (players.length > 0) entries.push({ type: "missed", pairing: pairing.index, players });
  }
  return entries;
}

function walkover({ players, missing }: Pairing): Outcome {
  const points = players.map((player) => missing.includes(player) ? 0 : 1);
  return { points, reason: missing.length > 0 ? "forfeit" : "bye" };
}

export function paired(tournament: Tournament, draws: Draw[], scene: Scene): Entry {
  if (draws.length === 0) return { type: "ended" };
  // Heats are compared with each other, so they are all dealt the same.
  const { format, dealsApart } = tournament.spec;
  const shareSeed = format === "heats" && draws.length > 1 && !dealsApart;
  return { type: "paired", draws, ...shareSeed && { seed: scene.randomText(SEED_LENGTH) } };
}
