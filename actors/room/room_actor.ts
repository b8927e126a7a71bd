import { type Game, isRefusal, refuse } from "../../games/contract/game.ts";
import { LOBBY } from "../addresses.ts";
import type { Committed } from "../journal/journal_actor.ts";
import type { Actor, Context, Signal } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import { Attendance } from "./attendance.ts";
import { Commands } from "./commands.ts";
import type { Arrival, Operate, Request, RoomCommand, RoomMessage } from "./messages.ts";
import { Moves } from "./moves.ts";
import { Places } from "./places.ts";
import { planQuickStart, startQuickly } from "./quick_start.ts";
import { beginsByItself } from "./seating.ts";
import { people, type RoomState, statusOf } from "./stored/state.ts";
import { Table } from "./table.ts";
import { Timekeeper } from "./timekeeper.ts";

/** How long a new room waits for its creator to sit down. */
const UNUSED_MS = 10_000;
const FIRST_BACKOFF_MS = 100;
const LONGEST_BACKOFF_MS = 2000;

function isArrival(request: Request): request is Request<Arrival> {
  return "guest" in request.body;
}

/**
 * A room. Each message is handled in three steps: decide it, follow up what it changed, and hand
 * the entries to the journal. The room never waits for the disk; its outbox does.
 */
export class RoomActor implements Actor<RoomMessage> {
  readonly #table: Table;
  readonly #attendance: Attendance;
  readonly #timekeeper: Timekeeper;
  readonly #moves: Moves;
  readonly #commands: Commands;
  /** Made when a match first claims a place. */
  #places: Places | null = null;
  /** The match that the clock, the timer and the places are running for. */
  #running: string | null = null;
  /** Commits that failed in a row. */
  #failures = 0;
  #suspending = false;

  constructor(context: Context<RoomMessage>, services: Services, game: Game, room: RoomState) {
    this.#table = new Table(context, services, game, room);
    this.#attendance = new Attendance(this.#table);
    this.#timekeeper = new Timekeeper(this.#table);
    this.#moves = new Moves(this.#table, this.#timekeeper);
    this.#commands = new Commands(this.#table, this.#attendance, this.#moves);
  }

  started(): void {
    const { context, room } = this.#table;
    context.watch(LOBBY);
    if (room.seq === 0) context.setTimer("unused", UNUSED_MS, { type: "unused" });
    this.#conclude();
  }

  receive(message: RoomMessage): void {
    this.#handle(message);
    if (this.#table.context.alive) this.#conclude();
  }

  failed(message: RoomMessage): void {
    if (message.type !== "request" && message.type !== "operate") return;
    const answer = this.#table.answerTo(message, refuse("internal_error"));
    this.#table.context.system.send(message.from, answer);
  }

  #handle(message: RoomMessage): void {
    const table = this.#table;
    if (message.type === "committed") return this.#committed(message);
    if (message.type === "request") return this.#request(message);
    if (message.type === "operate") return this.#attempt(message);
    switch (message.type) {
      case "detach":
        return this.#attendance.detach(message.player, message.generation);
      case "accountChanged":
        return this.#attendance.accountChanged(message.guest);
      case "restarted":
      case "stopped":
        return this.#signal(message);
      case "waitEnded":
        return this.#attendance.stopWaiting();
      case "suspend":
        this.#suspending = true;
        return;
      case "drain":
        table.draining = true;
        if (statusOf(table.room) === "waiting") table.audience.notify("draining", {});
        break;
      case "backoffEnded":
        table.backingOff = false;
        break;
    }
    // What time brings is left until the room can write again; settling then sets it up anew.
    if (!this.#active) return void (table.unsettled = true);
    switch (message.type) {
      case "wake":
        return this.#timekeeper.wake();
      case "decision":
        if (!this.#places?.accept(message, table.clock.now)) return;
        return this.#moves.decided(message).forEach((request) => this.#request(request));
      case "holdEnded":
        return this.#attendance.holdEnded(message.player);
      case "botDue":
      case "countdownEnded":
        return startQuickly(table);
      default:
        table.unsettled = true;
    }
  }

  /** Whether the room may make entries of its own accord. */
  get #active(): boolean {
    return !this.#table.closing && !this.#table.backingOff;
  }

  #request(request: Request): void {
    const table = this.#table;
    if (table.closing) {
      return table.answer(
        request,
        refuse("no_such_room", undefined, { room: table.room.spec.name }),
      );
    }
    if (table.outbox.full) {
      // This refusal shows nothing of the room, so it need not wait.
      return table.context.system.send(request.from, table.answerTo(request, refuse("busy")));
    }
    if (request.body.type === "act") this.#decide(request);
    else this.#attempt(request);
  }

  /** If the game throws on a request, or on what follows from it, all of it is taken back. */
  #attempt(request: Request | Operate): void {
    const table = this.#table;
    const takeBack = table.checkpoint(request.type === "request" ? request.player : null);
    try {
      if (request.type === "request") this.#decide(request);
      else this.#operate(request);
    } catch (error) {
      takeBack();
      this.#attendance.keepWaiting();
      table.answer(request, table.fault(error));
    }
  }

  #decide(request: Request): void {
    const table = this.#table;
    if (isArrival(request)) return this.#arrive(request);

    const viewer = table.audience.get(request.player);
    // Its sender has been told that the room restarted or let it go, and acts on that.
    if (!viewer) return;
    if (viewer.address !== request.from) return table.answer(request, refuse("replaced"));
    if (this.#moves.stash(request)) return;
    const outcome = this.#commands.run(request as Request<RoomCommand>, viewer);
    this.#settle();
    if (outcome) table.answer(request, outcome, viewer.route);
  }

  #arrive(request: Request<Arrival>): void {
    const table = this.#table;
    const viewer = this.#attendance.arrive(request);
    if (isRefusal(viewer)) return table.answer(request, viewer);
    this.#settle();
    const { seat } = viewer;
    const held = seat === null ? null : table.room.seats[seat];
    const ref = held?.receipts.last ?? 0;
    table.answer(request, { room: table.room.spec.name, seat, n: held?.played?.n, ref });
  }

  #operate(operate: Operate): void {
    const outcome = this.#commands.obey(operate.body, this.#places);
    this.#settle();
    this.#table.answer(operate, outcome);
  }

  #signal({ type, address }: Signal): void {
    if (address === LOBBY) {
      if (type === "restarted") this.#table.announce();
    } else if (this.#places?.has(address)) this.#places.reset(this.#table.clock.now);
    else if (type === "stopped") this.#attendance.actorStopped(address);
  }

  #committed({ outcome, life }: Committed): void {
    const { context, outbox } = this.#table;
    if (life !== context.restarts) return;
    if (outcome === "rejected") return context.stop("moved");
    if (outcome === "failed") return this.#rollBack();
    if (outbox.saved()) return context.stop();
    if (this.#failures === 0) return;
    this.#failures = 0;
    this.#table.backingOff = false;
    this.#table.unsettled = true;
  }

  /** Returns to the last committed state. Nobody has heard of anything later. */
  #rollBack(): void {
    const table = this.#table;
    const { state, unanswered } = table.outbox.rollBack();
    this.#stopRunning();
    table.room = state;
    table.clock.stopAt(state.match?.now ?? 0);
    table.audience.reseat(state);
    table.unsettled = table.backingOff = true;
    const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** this.#failures++, LONGEST_BACKOFF_MS);
    table.context.setTimer("backoff", backoffMs, { type: "backoffEnded" });

    const stranded = this.#moves.sweep("storage_unavailable");
    for (const request of [...unanswered, ...stranded]) {
      const { type } = request.body;
      const harmless = type === "look" || type === "attach" || type === "watch" || type === "say";
      if (request.type === "request" && harmless) this.#request(request);
      else table.answer(request, refuse("storage_unavailable"));
    }
    // A discarded state may have told of something that still holds, such as the end of a pause.
    table.audience.showState(table.scene());
  }

  /** Follows up all but moves: seats to reconcile, a match to begin or end, a room to close. */
  #settle(): void {
    const table = this.#table;
    if (!table.unsettled || !this.#active) return;
    this.#attendance.reconcile();
    const { match } = table.room;
    const present = people(table.room);
    if (
      statusOf(table.room) === "playing" && present.every(({ seat }) => match!.out.includes(seat))
    ) {
      table.record({ type: "halted", at: table.clock.now, reason: "abandoned" });
    }
    if (present.length === 0 && !this.#waitsEmpty) table.close();
    else if (!table.draining && beginsByItself(table.game, table.room)) table.begin();
    if (table.room.seq > 0) table.context.cancelTimer("unused");
    planQuickStart(table);
    table.announce();
    table.unsettled = false;
  }

  get #waitsEmpty(): boolean {
    const { room, context } = this.#table;
    if (room.spec.creator === null) return statusOf(room) === "waiting";
    return room.seq === 0 && context.hasTimer("unused");
  }

  #conclude(): void {
    const table = this.#table;
    // Nobody has heard of what is not yet sent to the journal, and players will ask for it again.
    if (this.#suspending && !table.outbox.awaitsCommit) return table.context.stop("moved");
    this.#settle();
    for (const request of this.#moves.sweep("interrupted")) this.#request(request);
    this.#keepTime();
    table.outbox.flush(table.room);
  }

  /** The clock, the timer and the places run exactly while a match can be played and saved. */
  #keepTime(): void {
    const table = this.#table;
    const { header, match } = table.room;
    const id = match && !match.result && !table.paused && this.#active ? header!.id : null;
    if (id !== this.#running) this.#stopRunning();
    if (id === null) return;
    if (this.#running === null) {
      if (match!.inputs === 0) this.#places?.timeline.splice(0);
      this.#running = id;
      table.clock.run();
    }
    this.#timekeeper.arm();
    if (match!.claims.length > 0) {
      this.#places ??= new Places(table.context, table.game.placeKind ?? "place");
    }
    this.#places?.follow(match!.claims, table.clock.now);
  }

  #stopRunning(): void {
    const { clock } = this.#table;
    this.#running = null;
    clock.stopAt(clock.now);
    this.#timekeeper.disarm();
    this.#places?.reset(clock.now);
  }
}
