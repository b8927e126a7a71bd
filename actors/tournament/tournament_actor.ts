import { getLogger } from "@logtape/logtape";
import { isRefusal, type Refusal, refuse } from "../../protocol/errors.ts";
import { RESTARTED } from "../failures.ts";
import type { Actor, Address, Blueprint, Context } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import { advance } from "./advance.ts";
import { entriesFor } from "./commands.ts";
import { Hall } from "./hall.ts";
import { TournamentJournal } from "./journal.ts";
import type { Answers, Question, TournamentMessage, TournamentsMessage } from "./messages.ts";
import { listingOf, overviewOf, pairingOf } from "./presentation.ts";
import { Rooms } from "./rooms.ts";
import { type Entry, expected, ROOM_MARK, type Tournament } from "./state.ts";

const log = getLogger(["parlor", "tournament"]);

const TICK_MS = 500;
/** One that is not being played stops after so many ticks without a question. */
const IDLE_TICKS = 20;

export function tournamentActor(
  services: Services,
  supervisor: Address<TournamentsMessage>,
  id: string,
): Blueprint<TournamentMessage> {
  return {
    kind: "tournament",
    ...RESTARTED,
    create: (context) => new TournamentActor(context, services, supervisor, id),
  };
}

/**
 * The shell round `advance`. Its handlers await the journal, so nothing is said or opened that is not
 * stored, and all that happens meanwhile goes into the next commit.
 */
class TournamentActor implements Actor<TournamentMessage> {
  readonly #context: Context<TournamentMessage>;
  readonly #services: Services;
  readonly #supervisor: Address<TournamentsMessage>;
  readonly #journal: TournamentJournal;
  readonly #hall: Hall;
  readonly #rooms: Rooms;
  #stepDue = false;
  #idleTicks = 0;
  /** As of the last step. */
  #wasPlaying = false;

  constructor(
    context: Context<TournamentMessage>,
    services: Services,
    supervisor: Address<TournamentsMessage>,
    id: string,
  ) {
    this.#context = context;
    this.#services = services;
    this.#supervisor = supervisor;
    this.#journal = new TournamentJournal(services.store, id);
    this.#hall = new Hall(id, context.clock.now());
    this.#rooms = new Rooms(context, services, this.#hall);
  }

  started(): void {
    this.#context.system.send(this.#supervisor, { type: "follow", from: this.#context.self });
    this.#context.setTimer("tick", TICK_MS, { type: "tick" });
  }

  async receive(message: TournamentMessage): Promise<void> {
    switch (message.type) {
      case "tournament":
        this.#idleTicks = 0;
        return this.#context.system.send(message.replyTo, await this.#answer(message.question));
      case "present":
      case "room":
      case "gone":
        return this.#hall.note(message, this.#context.clock.now()) ? this.#stepSoon() : undefined;
      case "tick":
        return this.#tick();
      case "step":
        this.#stepDue = false;
        return await this.#step();
      default:
        message satisfies never;
    }
  }

  async #answer(question: Question): Promise<Answers[keyof Answers] | Refusal> {
    const tournament = await this.#journal.read();
    if (tournament === null) return refuse("no_such_tournament", "tournament_deleted");
    if (isRefusal(tournament)) return tournament;
    switch (question.type) {
      case "overview":
        return overviewOf(tournament);
      case "pairings": {
        const page = tournament.pairings.slice(question.after, question.after + question.limit);
        return {
          tournament: listingOf(tournament),
          items: page.map((one) => pairingOf(tournament, one)),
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
        const entries = entriesFor(tournament, question);
        const next = isRefusal(entries) ? entries : await this.#commit(entries);
        return isRefusal(next) ? next : listingOf(next);
      }
    }
  }

  #tick(): void {
    const context = this.#context;
    const atRest = !this.#wasPlaying && this.#journal.known !== undefined;
    if (atRest && ++this.#idleTicks > IDLE_TICKS && !context.hasMail) {
      return context.stop();
    }
    context.setTimer("tick", TICK_MS, { type: "tick" });
    this.#rooms.retry();
    this.#hall.forgetStrangers(this.#journal.known?.entrants ?? []);
    this.#stepSoon();
  }

  /** It takes its turn behind the mail that waits, so that one step serves all of that. */
  #stepSoon(): void {
    if (!this.#stepDue) this.#context.system.send(this.#context.self, { type: "step" });
    this.#stepDue = true;
  }

  async #step(): Promise<void> {
    const tournament = await this.#journal.read();
    if (tournament && isRefusal(tournament)) return;
    if (tournament?.status === "over" && this.#wasPlaying) this.#tellOver(tournament);
    this.#wasPlaying = tournament?.status === "playing";
    const next = tournament && await this.#advance(tournament);
    if (!next || !isRefusal(next)) this.#rooms.follow(next);
  }

  async #advance(tournament: Tournament): Promise<Tournament | Refusal> {
    const finished = await this.#rooms.finished(tournament).catch(() => null);
    if (!finished) return refuse("storage_unavailable");
    const now = this.#context.clock.now();
    const calledOff = await this.#callOffOverdue(tournament, now);
    return this.#commit(advance(tournament, {
      finished,
      awayMs: (id) => this.#hall.awayMs(id, now),
      seatedInOverdue: (room) => calledOff.get(room) ?? null,
      randomText: this.#services.randomText,
    }));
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
      if (missed && await this.#rooms.callOff(room)) calledOff.set(room, excused);
    }));
    return calledOff;
  }

  /** Those who sit in a room, and those whom another tournament's match keeps from it. */
  #excused({ entrants }: Tournament, room: string): string[] {
    const seated = this.#hall.room(room)!.members.filter(({ connected, bot }) => connected || bot);
    const kept = entrants.filter(({ id }) => {
      const other = this.#hall.attendant(id)?.room;
      return other?.startsWith(ROOM_MARK) && !this.#hall.room(other);
    });
    return [...seated, ...kept].map(({ id }) => id!);
  }

  async #commit(entries: readonly Entry[]): Promise<Tournament | Refusal> {
    const next = await this.#journal.append(entries);
    if (entries.length === 0 || isRefusal(next)) return next;
    if (entries.some(({ type }) => type === "paired")) {
      this.#hall.waitAnew(this.#context.clock.now());
    }
    if (entries.at(-1)!.type !== "called") this.#stepSoon();
    return next;
  }

  #tellOver({ spec, entrants }: Tournament): void {
    log.info("The tournament {name} is over", { name: spec.name });
    const notice = {
      type: "notify",
      code: "tournament_over",
      values: { tournament: spec.name },
    } as const;
    for (const { id } of entrants) {
      const attendant = this.#hall.attendant(id);
      if (attendant) this.#context.system.send(attendant.address, notice);
    }
  }
}
