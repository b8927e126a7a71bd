import { getLogger } from "@logtape/logtape";
import {
  type BotLevel,
  type Game,
  isRefusal,
  type Refusal,
  refuse,
} from "../../games/contract/game.ts";
import { botName } from "../../protocol/names.ts";
import { LOBBY } from "../addresses.ts";
import type { Context, Route } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import { Audience, concernsSeats } from "./audience.ts";
import type { Entry } from "./stored/entries.ts";
import { MatchClock } from "./match_clock.ts";
import type { Answer, Operate, Outcome, Request, RoomMessage } from "./messages.ts";
import { Outbox } from "./outbox.ts";
import { finishedMatch, isPaused, type Scene, summaryOf } from "./presentation.ts";
import { freeSeat } from "./seating.ts";
import { people, type RoomState, statusOf, taken } from "./stored/state.ts";
import { applyEntry, type Transition } from "./stored/apply_entry.ts";

const log = getLogger(["parlor", "room"]);

const ID_LENGTH = 10;
/** 130 bits. */
const SEED_LENGTH = 26;

/**
 * What the parts of a room actor share: its state, and the one way to change it. `record` takes an
 * entry through the rules, into the journal, and out to every viewer.
 */
export class Table {
  readonly context: Context<RoomMessage>;
  readonly services: Services;
  readonly game: Game;
  readonly outbox: Outbox;
  readonly audience: Audience;
  readonly clock: MatchClock;
  /** Those who were connected before a restart and are not back yet, by id. */
  readonly awaited: Set<string>;
  /** Ahead of the journal by what the outbox holds. */
  room: RoomState;
  draining = false;
  /** A commit has just failed, so for a while the room makes no entries of its own accord. */
  backingOff = false;
  /** Its last batch is on its way. */
  closing = false;
  /** Something other than a move has happened, which the room has yet to follow up. */
  unsettled = true;

  constructor(context: Context<RoomMessage>, services: Services, game: Game, room: RoomState) {
    this.context = context;
    this.services = services;
    this.game = game;
    this.room = room;
    this.outbox = new Outbox(context, services, room);
    this.audience = new Audience(context, this.outbox);
    this.clock = new MatchClock(context.clock);
    this.clock.stopAt(room.match?.now ?? 0);
    this.awaited = new Set(people(room).filter((s) => s.connected).map((s) => s.member.id));
  }

  get paused(): boolean {
    return isPaused(this);
  }

  scene(room: RoomState = this.room, now: number = this.clock.now): Scene {
    return { game: this.game, room, now, awaited: this.awaited };
  }

  /** Accepts an entry, unless the rules refuse it. If they throw on a move, nothing has changed. */
  record(entry: Entry): Transition | Refusal {
    const before = this.room;
    const transition = applyEntry(this.game, before, entry);
    if (isRefusal(transition)) return transition;
    const { state: room, step } = transition;
    // A result that could be neither stored nor sent counts as a throw of the rules.
    if (room.match?.result) JSON.stringify(room.match.result);
    const moved = concernsSeats(entry) ? this.audience.reseat(room) : null;
    const updates = this.audience.updates(this.scene(room, entry.at), entry, step);

    this.room = room;
    this.outbox.append(entry);
    for (const update of updates) this.outbox.hold(update);
    if (moved) this.#noteSeating(before);
    if (statusOf(room) !== statusOf(before) || entry.type === "began") this.#changeStatus(entry);
    else if (moved) this.audience.showState(this.scene(), moved);
    return transition;
  }

  /** Returns a function that takes back all that a player's request does from now on. */
  checkpoint(player: string | null): () => void {
    const { room, clock, audience } = this;
    const { now, running } = clock;
    const awaited = [...this.awaited];
    const restoreOutbox = this.outbox.checkpoint();
    const restoreViewer = player === null ? null : audience.checkpoint(player);
    return () => {
      restoreOutbox();
      restoreViewer?.();
      this.room = room;
      audience.reseat(room);
      for (const id of awaited) this.awaited.add(id);
      clock.stopAt(now);
      if (running) clock.run();
      this.unsettled = true;
    };
  }

  /** Logs what the game threw, and returns the answer for the request that met it. */
  fault(error: unknown): Refusal {
    const { name, game } = this.room.spec;
    log.error("The game {game} threw in room {name}: {error}", { game, name, error, stack: true });
    return refuse("internal_error");
  }

  answer(
    request: Request | Operate,
    outcome: Outcome,
    to: Route<Answer> = this.context.system.route(request.from),
  ): void {
    const message = this.answerTo(request, outcome);
    this.outbox.hold({ to, message, listener: null, answers: request });
  }

  answerTo({ ref }: Request | Operate, outcome: Outcome): Answer {
    return { type: "answer", from: this.context.self, ref, outcome };
  }

  begin(): void {
    const { spec: { options }, matches } = this.room;
    const { randomText } = this.services;
    // With the option `seed`, a rematch is as repeatable as the first match, but not the same.
    const given = matches === 0 ? String(options.seed) : `${options.seed}/${matches}`;
    const seed = options.seed === undefined ? randomText(SEED_LENGTH) : given;
    const date = this.context.clock.date();
    const registered = people(this.room)
      .map(({ member }) => this.audience.get(member.id)?.guest.member ?? member)
      .filter((member) => member.registered).map(({ id }) => id);
    this.record({ type: "began", at: 0, match: randomText(ID_LENGTH), seed, date, registered });
  }

  seatBot(level: BotLevel): { readonly seat: number } | Refusal {
    const free = freeSeat(this.game, this.room);
    if (isRefusal(free)) return free;
    const number = taken(this.room).filter(({ member }) => member.bot).length + 1;
    const id = this.services.randomText(ID_LENGTH);
    const member = { id, name: botName(number), registered: false, bot: level };
    this.record({ type: "joined", at: this.clock.now, seat: free.seat, member, wish: null });
    return free;
  }

  /** A seat's player goes, and so gives up a running match. */
  vacate(seat: number, reason: "resigned" | "abandoned"): void {
    const at = this.clock.now;
    if (statusOf(this.room) === "playing") this.record({ type: "out", at, seat, reason });
    this.record({ type: "left", at, seat });
  }

  close(): void {
    if (this.closing) return;
    this.closing = true;
    this.outbox.close();
    this.outbox.onRollback(() => this.closing = false);
  }

  announce(): void {
    this.outbox.send(LOBBY, { type: "room", summary: summaryOf(this.scene()) });
  }

  #changeStatus(entry: Entry): void {
    const { match } = this.room;
    this.unsettled = true;
    this.clock.stopAt(match ? entry.at : 0);
    if (match?.result) this.outbox.finish(finishedMatch(this.room, this.context.clock.date()));
    this.audience.showState(this.scene());
  }

  /** The store keeps where each player sits, so that `resume` finds the room. */
  #noteSeating(before: RoomState): void {
    this.unsettled = true;
    const [was, is] = [before, this.room].map((room) =>
      new Set(people(room).map((s) => s.member.id))
    );
    for (const player of was.difference(is)) this.outbox.seat(player, false);
    for (const player of is.difference(was)) this.outbox.seat(player, true);
  }
}
