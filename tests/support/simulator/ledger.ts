// deno-lint-ignore-file no-explicit-any
import assert from "node:assert/strict";
import type { Entry } from "../../../actors/room/stored/entries.ts";
import { type RoomState, statusOf } from "../../../actors/room/stored/state.ts";
import { applyEntry } from "../../../actors/room/stored/apply_entry.ts";
import type { Batch } from "../../../actors/store.ts";
import type { Catalog } from "../../../games/engine/catalog.ts";
import { isRefusal } from "../../../games/contract/game.ts";
import { FAULT, viewOf } from "../../../games/engine/match.ts";
import { checkSeal, rulesUnder } from "../../../games/engine/seal.ts";
import { Effects } from "./effects.ts";
import { checkRules } from "./rules.ts";

export interface Book {
  /** By `seq`. */
  readonly states: RoomState[];
  closed: boolean;
}

/** The truth: every state that every room has had, worked out from what the store really took. */
export class Ledger {
  /** By room name, which a simulation never uses twice. */
  readonly books = new Map<string, Book>();
  /** `<name> <n>` of every action that was played. */
  readonly played = new Set<string>();
  /** The seeds of matches that have not ended. */
  readonly secretSeeds = new Set<string>();
  readonly effects = new Effects();
  readonly #byId = new Map<string, Book>();

  /** Matches that a fault of their game ended. */
  faults = 0;
  /** How often a room fell asleep. */
  sleeps = 0;

  /** `ranSince` gives how long the server has run since a date. */
  constructor(readonly catalog: Catalog, readonly ranSince: (date: number) => number) {}

  get running() {
    return [...this.books.values()]
      .filter(({ closed, states }) => !closed && statusOf(states.at(-1)!) === "playing")
      .map(({ states }) => states.at(-1)!.spec.name);
  }

  note(batch: Batch) {
    if (batch.opens !== undefined) {
      const book = { states: [batch.snapshot!], closed: false };
      this.#byId.set(batch.room, book);
      this.books.set(batch.snapshot!.spec.name, book);
    }
    const book = this.#byId.get(batch.room)!;
    for (const entry of batch.entries) book.states.push(this.#after(book.states.at(-1)!, entry));
    // No entry tells of the chat that a room keeps while it sleeps.
    const [stored, truth] = [batch.snapshot, book.states.at(-1)].map((room) => ({
      ...room,
      chat: [],
    }));
    if (batch.snapshot) assert.deepEqual(stored, truth, "a snapshot is wrong");
    if (batch.sleeps) this.sleeps++;
    book.closed = batch.closes ?? false;
  }

  #after(room: RoomState, entry: Entry) {
    const game = this.catalog.find(room.spec.game)!;
    const next = applyEntry(rulesUnder(game, entry.seal), room, entry);
    assert.ok(!isRefusal(next), `the journal has an entry that the rules refuse: ${entry.type}`);
    this.effects.journaled(game, room, entry);
    const { match, header } = next.state;
    if (match) checkSeal(game, entry.seal, match);
    if (match?.result?.reason === FAULT && !room.match?.result) this.faults++;
    // A slow match counts a short pause, as its heartbeats cannot tell one.
    if (header && !room.spec.slow) {
      const ranMs = this.ranSince(header.startedAt);
      assert.ok(entry.at <= ranMs + 1, "a pause of the server was counted as play");
    }
    if (entry.n !== undefined) {
      const key = `${room.seats[(entry as any).seat]!.member.name} ${entry.n}`;
      assert.ok(!this.played.has(key), `action ${key} was played twice`);
      this.played.add(key);
    }
    if (entry.type === "began") this.secretSeeds.add(entry.seed);
    if (match?.result) this.secretSeeds.delete(match.seed);
    if (match) checkRules(game.id, viewOf(game, match, null, match.now, true));
    return next.state;
  }
}
