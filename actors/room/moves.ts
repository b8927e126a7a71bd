import { isRefusal, type Refusal, refuse } from "../../games/contract/game.ts";
import { viewOf } from "../../games/engine/match.ts";
import { normalizeLine } from "../../games/contract/text.ts";
import { compiled } from "../../protocol/compiled.ts";
import { badField } from "../../protocol/parse_request.ts";
import type { Command } from "../../protocol/requests.ts";
import type { Entry } from "./stored/entries.ts";
import type { Outcome, Request } from "./messages.ts";
import type { Decision } from "./place_actor.ts";
import type { Table } from "./table.ts";
import type { Timekeeper } from "./timekeeper.ts";

/** An action that asked for a place, and the requests of its player that have come in since. */
interface Undecided {
  readonly request: Request;
  readonly ticket: number;
  /** The player's request window is its bound. */
  readonly later: Request[];
}

/** Plays actions, and holds back the answer of one that an exclusive place has yet to decide. */
export class Moves {
  readonly #table: Table;
  readonly #timekeeper: Timekeeper;
  /** By player id. */
  readonly #undecided = new Map<string, Undecided>();

  constructor(table: Table, timekeeper: Timekeeper) {
    this.#table = table;
    this.#timekeeper = timekeeper;
  }

  /** Keeps a request for later, if an earlier one of its player is undecided. */
  stash(request: Request): boolean {
    return this.#undecided.size > 0 && !!this.#undecided.get(request.player)?.later.push(request);
  }

  /** Returns null if the answer comes later. */
  act(request: Request, command: Command<"act">, seat: number): Outcome | null {
    const table = this.#table;
    const { n } = command;
    const { played } = table.room.seats[seat]!;
    if (n !== undefined && played && n <= played.n) return this.repeat(request, seat, played.seq);

    const at = table.clock.now;
    this.#timekeeper.catchUp(at, false);
    const { match } = table.room;
    if (!match || match.result) return refuse("not_playing");
    if (table.paused && match.turn === null) return refuse("paused");
    const parsed = this.#parse(command, seat);
    if (isRefusal(parsed)) return parsed;

    const entry: Entry = { type: "action", at, seat, action: parsed.action, ref: request.ref };
    const transition = table.record(n === undefined ? entry : { ...entry, n });
    if (isRefusal(transition)) return transition;
    const asked = transition.step?.effects && this.#awaitPlace(request, seat, match.tickets);
    return asked ? null : { seq: table.room.seq };
  }

  /** Answers an action that has been played already, which its place may still have to decide. */
  repeat(request: Request, seat: number, seq: number): Outcome | null {
    return this.#awaitPlace(request, seat, 0) ? null : { seq };
  }

  /** Journals a place's decision. Returns the requests that waited behind it. */
  decided({ outcome, ticket }: Decision): readonly Request[] {
    const table = this.#table;
    const at = table.clock.now;
    this.#timekeeper.catchUp(at, false);
    const transition = table.room.match?.result
      ? null
      : table.record({ type: outcome, at, ticket });
    const undecided = this.#undecided.values().find((undecided) => undecided.ticket === ticket);
    if (!undecided || !transition || isRefusal(transition)) return [];
    const byDefault = outcome === "refused" ? refuse("occupied") : { seq: table.room.seq };
    return this.#resolve(undecided, transition.step?.answer ?? byDefault);
  }

  /** Answers those whose claim is gone with no decision. Returns the requests behind them. */
  sweep(code: string): readonly Request[] {
    if (this.#undecided.size === 0) return NONE;
    const claims = this.#table.room.match?.claims ?? [];
    return [...this.#undecided.values()]
      .filter(({ ticket }) => !claims.some((claim) => claim.ticket === ticket))
      .flatMap((undecided) => this.#resolve(undecided, refuse(code)));
  }

  #parse({ action, text }: Command<"act">, seat: number): { action: unknown } | Refusal {
    const { game, room, clock } = this.#table;
    if (action === undefined && text !== undefined) {
      const typed = game.text.parse(
        normalizeLine(text),
        viewOf(game, room.match!, seat, clock.now),
        seat,
      );
      if (!typed || !("actions" in typed) || typed.actions.length !== 1) {
        return refuse("bad_request", "not_a_move");
      }
      action = typed.actions[0];
    }
    const parsed = compiled(game.action).safeParse(action);
    return parsed.success ? { action: parsed.data } : badField(parsed.error, "action");
  }

  #awaitPlace(request: Request, seat: number, afterTicket: number): boolean {
    const claim = this.#table.room.match?.claims.find((claim) =>
      claim.seat === seat && claim.ticket > afterTicket && !claim.waits && claim.heldUntil === null
    );
    if (claim) this.#undecided.set(request.player, { request, ticket: claim.ticket, later: [] });
    return claim !== undefined;
  }

  #resolve({ request, ticket, later }: Undecided, outcome: Outcome): readonly Request[] {
    const { outbox } = this.#table;
    this.#undecided.delete(request.player);
    outbox.send(request.from, this.#table.answerTo(request, outcome));
    // If the decision is rolled back the action may still stand, so it is undecided again.
    outbox.onRollback(() => {
      const newer = this.#undecided.get(request.player);
      const later = newer ? [newer.request, ...newer.later] : [];
      this.#undecided.set(request.player, { request, ticket, later });
    });
    return later;
  }
}

const NONE: readonly Request[] = [];
