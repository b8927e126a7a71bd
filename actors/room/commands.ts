import { isRefusal, refuse } from "../../games/contract/game.ts";
import { legalActions } from "../../games/engine/match.ts";
import type { Language } from "../../games/contract/strings.ts";
import type { Chat } from "../../protocol/messages.ts";
import type { Command } from "../../protocol/requests.ts";
import type { Attendance } from "./attendance.ts";
import type { Viewer } from "./audience.ts";
import type { Inspection, Order, Outcome, Request, RoomCommand } from "./messages.ts";
import type { Moves } from "./moves.ts";
import type { Places } from "./places.ts";
import { linesOf, stateFor } from "./presentation.ts";
import { hasBot } from "./quick_start.ts";
import { wasPlayed } from "./stored/receipts.ts";
import { whyNotHost, whyNotStart } from "./seating.ts";
import { statusOf } from "./stored/state.ts";
import type { Table } from "./table.ts";

/** How much chat an operator can read back. */
const CHAT_KEPT = 50;
const OK = {};

/** What those in a room, and operators, may ask of it. */
export class Commands {
  readonly #table: Table;
  readonly #attendance: Attendance;
  readonly #moves: Moves;
  readonly #chat: (Chat & { date: number })[] = [];

  constructor(table: Table, attendance: Attendance, moves: Moves) {
    this.#table = table;
    this.#attendance = attendance;
    this.#moves = moves;
  }

  /** Returns null if the answer comes later. */
  run(request: Request<RoomCommand>, viewer: Viewer): Outcome | null {
    const { body, ref } = request;
    const { room } = this.#table;
    switch (body.type) {
      case "look":
        return this.#look(viewer.seat, body.text ? body.lang ?? "en" : null);
      case "say":
        return this.#say(viewer, body.text);
      case "withdraw":
        if (statusOf(room) !== "waiting") return refuse("not_waiting");
        this.#attendance.leave(viewer, "resigned");
        return OK;
      case "leave":
        this.#attendance.leave(viewer, "resigned");
        return OK;
    }
    const { seat } = viewer;
    if (seat === null) {
      const reopened = body.type === "rematch" && statusOf(room) === "waiting" && room.matches > 0;
      return reopened ? this.#attendance.sit(viewer.guest.member) ?? OK : refuse("not_seated");
    }
    const { receipts } = room.seats[seat]!;
    if (ref > viewer.lastRef && ref > receipts.last) {
      viewer.lastRef = ref;
      return this.#runSeated(request, seat);
    }
    // A request that is sent again gets its old outcome, and is never decided anew.
    if (!wasPlayed(receipts, ref)) return refuse("interrupted");
    return body.type === "act" ? this.#moves.repeat(request, seat, room.seq) : OK;
  }

  obey(order: Order, places: Places | null): Outcome {
    const table = this.#table;
    switch (order.type) {
      case "start":
        return this.#start();
      case "close":
        if (statusOf(table.room) === "playing") {
          table.record({ type: "halted", at: table.clock.now, reason: "closed" });
        }
        table.close();
        return OK;
      case "unseat":
        // A room that closes frees its seats anyway, and takes no more entries.
        if (!table.closing) this.#attendance.unseat(order.player, "resigned");
        return OK;
      case "inspect":
        return this.#inspect(order.reveal, places);
    }
  }

  #runSeated(request: Request<RoomCommand>, seat: number): Outcome | null {
    const table = this.#table;
    const { body, ref } = request;
    if (body.type === "act") return this.#act(request, body, seat);

    const { room, clock: { now: at } } = table;
    const status = statusOf(room);
    if (body.type === "resign") {
      if (status !== "playing") return refuse("not_playing");
      const transition = table.record({ type: "out", at, seat, reason: "resigned", ref });
      return isRefusal(transition) ? transition : OK;
    }
    if (table.draining) return refuse("draining");
    switch (body.type) {
      case "start":
        return status === "waiting" && whyNotHost(room, seat) || this.#start();
      case "bot":
        if (!hasBot(table)) return refuse("bad_request", "no_bot");
        return whyNotHost(room, seat) ?? table.seatBot(body.level ?? "normal");
      case "ready":
        if (status === "waiting" && !room.seats[seat]!.ready) {
          table.record({ type: "ready", at, seat, ref });
        }
        return OK;
      default:
        if (status === "playing" || room.matches === 0) return refuse("not_over");
        if (status === "over") table.record({ type: "rematch", at, seat, ref });
        return OK;
    }
  }

  #start(): Outcome {
    const table = this.#table;
    const refusal = table.draining ? refuse("draining") : whyNotStart(table.game, table.room);
    if (!refusal) table.begin();
    return refusal ?? OK;
  }

  #look(seat: number | null, language: Language | null): Outcome {
    const scene = this.#table.scene();
    const { game, room: { match }, now } = scene;
    const state = stateFor(scene, seat);
    // A game that sends events has too many actions to list, unless the generic bot needs them.
    if (game.turn && !(game.patch && game.bot)) {
      state.legal = match && seat !== null ? legalActions(game, match, seat, now) : [];
    }
    if (!language) return { state };
    const moves = state.legal?.map((action) => game.text.format(action));
    return { state, lines: linesOf(game, state, language), ...moves && { moves } };
  }

  #say({ guest }: Viewer, text: string): Outcome {
    const { room, audience, context } = this.#table;
    const chat: Chat = { type: "chat", from: guest.member.name, text, room: room.spec.name };
    audience.showChat(chat);
    if (this.#chat.push({ ...chat, date: context.clock.date() }) > CHAT_KEPT) this.#chat.shift();
    return OK;
  }

  #inspect(reveal: boolean, places: Places | null): Inspection {
    const scene = this.#table.scene();
    const state = stateFor(scene, null, reveal);
    const spectators = this.#table.audience.all().filter(({ seat }) => seat === null);
    return {
      state,
      lines: linesOf(scene.game, state, "en"),
      spectators: spectators.map(({ guest }) => guest.member.name),
      chat: [...this.#chat],
      now: scene.now,
      places: [...places?.timeline ?? []],
    };
  }

  /** A move calls the rules before it changes anything, so it needs no checkpoint. */
  #act(request: Request, command: Command<"act">, seat: number): Outcome | null {
    try {
      return this.#moves.act(request, command, seat);
    } catch (error) {
      return this.#table.fault(error);
    }
  }
}
