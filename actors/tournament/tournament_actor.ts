import { isDeepStrictEqual } from "node:util";
import { getLogger } from "@logtape/logtape";
import { isRefusal, type Refusal, refuse } from "../../protocol/errors.ts";
import { refusalFor, RESTARTED } from "../failures.ts";
import { LOBBY } from "../lobby/messages.ts";
import { changed } from "../player/changed.ts";
import { NONE } from "../runtime/lists.ts";
import { type Actor, type Blueprint, type Context, TokenBucket } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import { advance, paired, type Scene } from "./advance.ts";
import { entriesFor } from "./commands.ts";
import { Hall } from "./hall.ts";
import { TournamentJournal } from "./journal.ts";
import type { Answers, Question, TournamentMessage } from "./messages.ts";
import { listingOf, marksOf, overviewOf, pairingOf } from "./presentation.ts";
import { RETRY_MS, Rooms } from "./rooms.ts";
import { type Entrant, type Entry, expected, type Tournament } from "./state.ts";

const log = getLogger(["parlor", "tournament"]);

/** One that is not being played stops after so long without a question. */
const IDLE_MS = 10_000;
/** In play, how many entrants are sent to read their entries, however fast robots finish. */
const TOLD_AT_ONCE = 500;
const TOLD_PER_SECOND = 200;

export function tournamentActor(services: Services, id: string): Blueprint<TournamentMessage> {
  return {
    kind: "tournament",
    ...RESTARTED,
    create: (context) => new TournamentActor(context, services, id),
  };
}

/**
 * The shell round `advance`. Its handlers await the journal, so nothing is said or opened that is not
 * stored, and all that happens meanwhile goes into the next commit. It takes a step when the lobby
 * tells of one of its entrants or rooms, and has a timer only for a wait that is to end.
 */
class TournamentActor implements Actor<TournamentMessage> {
  readonly #journal: TournamentJournal;
  readonly #hall: Hall;
  readonly #rooms: Rooms;
  readonly #telling = new TokenBucket(TOLD_AT_ONCE, TOLD_PER_SECOND);
  #stepDue = false;
  /** The entrants that the lobby has been asked to tell of. */
  #attended: readonly Entrant[] | null = null;
  /** As of the last step. */
  #wasPlaying = false;

  constructor(
    private readonly context: Context<TournamentMessage>,
    private readonly services: Services,
    private readonly id: string,
  ) {
    this.#journal = new TournamentJournal(services.store, id);
    this.#hall = new Hall(context.clock.now());
    this.#rooms = new Rooms(context, services, this.#hall, id);
  }

  started(): void {
    this.#stepSoon();
  }

  async receive(message: TournamentMessage): Promise<void> {
    const { context } = this;
    switch (message.type) {
      case "tournament": {
        const answer = await this.#answer(message.question);
        this.#tellEntrants();
        context.system.send(message.replyTo, answer);
        // A write that has failed may have gone through.
        return this.#journal.known === undefined ? this.#stepSoon() : this.#restIfIdle();
      }
      case "entrant":
      case "room":
      case "closed":
        return this.#hall.note(message, context.clock.now()) ? this.#stepSoon() : undefined;
      case "step":
        this.#stepDue = false;
        if (!await this.#step()) return context.setTimer("retry", RETRY_MS, message);
        return this.#restIfIdle();
      case "tell":
        return this.#tellEntrants();
      case "idle":
        return context.hasMail || context.hasTimer("retry") ? this.#restIfIdle() : context.stop();
      default:
        message satisfies never;
    }
  }

  #restIfIdle(): void {
    if (this.#journal.known?.status === "playing") this.context.cancelTimer("idle");
    else this.context.setTimer("idle", IDLE_MS, { type: "idle" });
  }

  async #answer(question: Question): Promise<Answers[keyof Answers] | Refusal> {
    const tournament = await this.#journal.read();
    if (tournament === null) return refuse("no_such_tournament", "tournament_deleted");
    if (isRefusal(tournament)) return tournament;
    switch (question.type) {
      case "overview":
        return overviewOf(tournament, this.#hall);
      case "marks":
        return marksOf(tournament);
      case "pairings": {
        const page = tournament.pairings.slice(question.after, question.after + question.limit);
        return {
          tournament: listingOf(tournament),
          items: page.map((one) => pairingOf(tournament, one, this.#hall)),
        };
      }
      case "delete": {
        const refusal = await this.#journal.remove();
        if (refusal) return refusal;
        if (tournament.status !== "over") this.#tellOver(tournament);
        this.#stepSoon();
        return listingOf(tournament);
      }
      default: {
        const { game, version } = tournament.spec;
        if (question.type === "start" && !this.services.catalog.version(game, version)) {
          return refuse("no_such_game", "game_not_here", { game });
        }
        const entries = entriesFor(tournament, question);
        const next = isRefusal(entries) ? entries : await this.#commit(entries);
        return isRefusal(next) ? next : listingOf(next);
      }
    }
  }

  /** It takes its turn behind the mail that waits, so that one step serves all of that. */
  #stepSoon(): void {
    if (!this.#stepDue) this.context.system.send(this.context.self, { type: "step" });
    this.#stepDue = true;
  }

  /** False if it is to be tried again. */
  async #step(): Promise<boolean> {
    const { system, self: from, clock } = this.context;
    const tournament = await this.#journal.read();
    if (tournament && isRefusal(tournament)) return false;
    if (tournament?.status === "over") this.#tellEntrants();
    if (tournament?.status === "over" && this.#wasPlaying) this.#tellOver(tournament);
    this.#wasPlaying = tournament?.status === "playing";
    const entrants = this.#wasPlaying ? tournament!.entrants : NONE;
    if (!isDeepStrictEqual(entrants, this.#attended)) {
      const first = !this.#attended?.length && entrants.length > 0;
      const players = (this.#attended = entrants).flatMap(({ id, bot }) => id && !bot ? id : []);
      system.send(LOBBY, { type: "attend", from, id: this.id, players });
      // A draw depends on who is there, so the first step waits for the lobby's answer.
      if (first) return false;
    }
    const now = clock.now();
    const next = tournament && await this.#advance(tournament, now);
    if (next && isRefusal(next)) return false;
    this.#tellEntrants();
    this.#rooms.follow(next);
    const dueMs = next ? this.#hall.untilOverdue(entrants, next.spec.noShowMs, now) : Infinity;
    if (dueMs < Infinity) {
      this.context.setTimer("due", now + dueMs - clock.now(), { type: "step" });
    }
    return true;
  }

  async #advance(tournament: Tournament, now: number): Promise<Tournament | Refusal> {
    const finished = await this.#rooms.finished(tournament).catch(refusalFor);
    if (isRefusal(finished)) return finished;
    const calledOff = await this.#callOffOverdue(tournament, now);
    const scene: Scene = {
      finished,
      awayMs: (id) => this.#hall.awayMs(id, now),
      seatedInOverdue: (room) => calledOff.get(room) ?? null,
      randomText: this.services.randomText,
    };
    const { entries, toPair } = advance(tournament, scene);
    if (toPair) entries.push(paired(toPair, await this.services.nextDraws(toPair), scene));
    return this.#commit(entries);
  }

  /** Closes the rooms that have waited for someone in vain, and tells who is excused from each. */
  async #callOffOverdue(tournament: Tournament, now: number): Promise<Map<string, string[]>> {
    const { spec, pairings, entrants } = tournament;
    const overdue = pairings.filter(({ room }) =>
      room !== null && (this.#hall.waitedMs(room, now) ?? -1) >= spec.noShowMs
    );
    const calledOff = new Map<string, string[]>();
    await Promise.all(overdue.map(async (pairing) => {
      const room = pairing.room!;
      const excused = this.#excused(tournament, room);
      const missed = expected(pairing).some((player) => !excused.includes(entrants[player].id!));
      if (!missed) this.#hall.prolong(room, now);
      else if (await this.#rooms.callOff(room)) calledOff.set(room, excused);
      else this.context.setTimer("retry", RETRY_MS, { type: "step" });
    }));
    return calledOff;
  }

  /** Those who sit in a room, and those whom another tournament's match keeps from it. */
  #excused({ entrants }: Tournament, room: string): string[] {
    const seated = this.#hall.room(room)!.members.filter(({ connected, bot }) => connected || bot);
    const kept = entrants.filter(({ id }) => {
      const other = this.#hall.attendants.get(id!)?.competesIn;
      return other && !this.#hall.room(other);
    });
    return [...seated, ...kept].map(({ id }) => id!);
  }

  async #commit(entries: readonly Entry[]): Promise<Tournament | Refusal> {
    const next = await this.#journal.append(entries, this.context.clock.date());
    // The next lobby may have looked for tournaments in play before this start was stored.
    if (!this.context.alive && entries.some(({ type }) => type === "started")) {
      this.context.system.send(LOBBY, { type: "recoverTournaments" });
    }
    if (entries.length === 0 || isRefusal(next)) return next;
    if (entries.some(({ type }) => type === "paired")) {
      this.#hall.waitAnew(this.context.clock.now());
    }
    if (entries.some((entry) => entry.type === "settled" && entry.outcome.undecided)) {
      log.warn("The tournament {name} needs the points of a match that its game cannot finish", {
        name: next.spec.name,
      });
    }
    if (entries.at(-1)!.type !== "called") this.#stepSoon();
    return next;
  }

  #tellEntrants(): void {
    const { context } = this;
    const { known, untold } = this.#journal;
    const playing = known?.status === "playing";
    // What the next step is about to change again is not worth telling.
    if (known === undefined || untold.size === 0 || playing && this.#stepDue) return;
    const now = context.clock.now();
    const waitMs = playing ? this.#telling.waitMs(now) : 0;
    if (waitMs > 0) return context.setTimer("tell", waitMs, { type: "tell" });
    for (const player of untold) {
      this.#telling.borrow(now);
      context.system.send(this.services.players, changed(player));
    }
    untold.clear();
  }

  #tellOver({ spec, entrants }: Tournament): void {
    log.info("The tournament {name} is over", { name: spec.name });
    const values = { tournament: spec.name };
    const notice = { type: "notify", code: "tournament_over", values } as const;
    for (const { id: player, bot } of entrants) {
      if (player && !bot) this.context.system.send(this.services.players, { ...notice, player });
    }
  }
}
