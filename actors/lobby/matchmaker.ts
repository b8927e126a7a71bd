import type { RoomSummary } from "../room/messages.ts";
import type { FindMatch } from "./messages.ts";

/** A newcomer's mean rating, which guests have too. */
export const DEFAULT_SKILL = 25;
/** How far apart two players' skills may be at once, and how much more with each second of waiting. */
const FIRST_WINDOW = 5;
const WINDOW_PER_SECOND = 1.5;
/** How long a seat is kept for a player who was sent to it. */
const PROMISE_MS = 5000;
/** How many rooms one search looks at, so that its cost does not grow with the server. */
const MAX_CANDIDATES = 200;

/** A quick match that has seats to fill. */
interface Opening extends Pick<FindMatch, "queue" | "seats" | "skill"> {
  readonly room: string;
  readonly since: number;
  /** The one seat that will do for the player whom it was opened for, if that one insists. */
  readonly insisted: number | null;
  /** Null until the room has reported. */
  summary: RoomSummary | null;
  /** Players on their way to it. */
  promised: { readonly player: string; readonly seat: number | null; readonly until: number }[];
}

/** Finds each player who asks for a quick match a room among those that wait. */
export class Matchmaker {
  /** By the room's name. */
  readonly #openings = new Map<string, Opening>();
  /** Those that would take a player now, by queue, oldest first. */
  readonly #queues = new Map<string, Set<Opening>>();

  /** Those in which a seat is promised. */
  readonly #expecting = new Set<Opening>();

  /** Whether time may yet bring two who wait together: by a wider window, or a promise that lapses. */
  get crowded(): boolean {
    return this.#expecting.size > 0 || this.#queues.values().some(({ size }) => size > 1);
  }

  /** The room in which the player is promised a seat, if one fits. */
  find(request: FindMatch, now: number): string | null {
    // Whoever asks again has not got the seat that they were sent to.
    this.#lapse(({ player }) => player === request.plan.creator);
    const suits = (opening: Opening): boolean =>
      !request.avoid.includes(opening.room) && fits(opening, request, now) &&
      !holds(opening, request.plan.creator);
    // Only a room to drop into is ever listed with nobody in it.
    const opening = this.#candidates(request.queue).filter(isAttended).find(suits) ??
      (request.plan.dropIn && this.#candidates(request.queue).find(suits));
    if (opening) this.#promise(opening, request, now);
    return opening?.room ?? null;
  }

  /** The sleeping room that the player knows of, unless another is waking it. Their join wakes it. */
  wake(request: FindMatch, now: number): string | null {
    const { spare } = request;
    const known = spare === undefined ? undefined : this.#openings.get(spare);
    if (spare === undefined || known?.summary || known?.promised.length) return null;
    this.add(spare, request, now);
    return spare;
  }

  /** A new room has been ordered for the player. */
  add(room: string, request: FindMatch, now: number): void {
    const opening = newOpening(room, request, now);
    this.#openings.set(room, opening);
    this.#promise(opening, request, now);
  }

  update(summary: RoomSummary, now: number): void {
    const { room, queue, seats, members } = summary;
    if (queue === null) return;
    if (!summary.open) return this.remove(room);
    const opening = this.#openings.get(room) ??
      newOpening(room, { queue, seats, skill: DEFAULT_SKILL, seat: null }, now);
    this.#openings.set(room, opening);
    opening.summary = summary;
    opening.promised = opening.promised.filter(({ player, until }) =>
      until > now && !members.some(({ id }) => id === player)
    );
    this.#list(opening);
  }

  remove(room: string): void {
    const opening = this.#openings.get(room);
    this.#openings.delete(room);
    if (!opening) return;
    this.#queues.get(opening.queue)?.delete(opening);
    this.#expecting.delete(opening);
  }

  /** The ids of players who wait alone, and whom an older room's window has grown to take in. */
  movers(now: number): string[] {
    this.#lapse(({ until }) => until <= now);
    return [...this.#queues.keys()].flatMap((queue) => {
      const alone = this.#candidates(queue)
        .filter(({ summary, promised }) =>
          summary?.status === "waiting" && summary.members.length === 1 && promised.length === 0
        )
        .toArray();
      const movers: string[] = [];
      while (alone.length > 1) {
        const older = alone.shift()!;
        const index = alone.findIndex(({ skill, insisted, summary }) =>
          fits(older, { skill, seat: insisted }, now) && !holds(older, summary!.members[0].id)
        );
        if (index !== -1) movers.push(alone.splice(index, 1)[0].summary!.members[0].id);
      }
      return movers;
    });
  }

  #lapse(ended: (promise: Opening["promised"][number]) => boolean): void {
    for (const opening of this.#expecting.values().take(MAX_CANDIDATES)) {
      opening.promised = opening.promised.filter((promise) => !ended(promise));
      this.#list(opening);
    }
  }

  #candidates(queue: string): IteratorObject<Opening> {
    return (this.#queues.get(queue) ?? new Set<Opening>()).values().take(MAX_CANDIDATES);
  }

  #promise(opening: Opening, { plan, seat }: FindMatch, now: number): void {
    opening.promised.push({ player: plan.creator, seat, until: now + PROMISE_MS });
    this.#list(opening);
  }

  #list(opening: Opening): void {
    const members = opening.summary?.members ?? [];
    const attended = isAttended(opening) || opening.summary?.dropIn;
    const queue = this.#queues.getOrInsert(opening.queue, new Set());
    if (attended && members.length + opening.promised.length < opening.seats) queue.add(opening);
    else queue.delete(opening);
    if (opening.promised.length > 0) this.#expecting.add(opening);
    else this.#expecting.delete(opening);
  }
}

function newOpening(
  room: string,
  { queue, seats, skill, seat }: Pick<FindMatch, "queue" | "seats" | "skill" | "seat">,
  since: number,
): Opening {
  return { room, queue, seats, skill, since, insisted: seat, summary: null, promised: [] };
}

function isAttended({ promised, summary }: Opening): boolean {
  return promised.length > 0 || !!summary?.members.some(({ connected, bot }) => connected && !bot);
}

/** Where one device of a player waits, another, such as their robot, is not sent. */
function holds({ summary }: Opening, player: string | null): boolean {
  return !!summary?.members.some(({ id }) => id === player);
}

function fits(
  opening: Opening,
  { seat, skill }: Pick<FindMatch, "seat" | "skill">,
  now: number,
): boolean {
  // A game of many seats gathers whoever comes.
  const anySkill = opening.seats > 2 || opening.summary?.dropIn;
  const window = FIRST_WINDOW + WINDOW_PER_SECOND * (now - opening.since) / 1000;
  if (!anySkill && Math.abs(opening.skill - skill) > window) return false;
  if (seat === null) return true;
  // Those on their way with no wish will take the lowest seats that are free.
  const used = new Set(opening.summary?.members.map(({ seat }) => seat));
  for (const promise of opening.promised) {
    let lowest = 0;
    while (used.has(lowest)) lowest++;
    used.add(promise.seat ?? lowest);
  }
  return !used.has(seat);
}
