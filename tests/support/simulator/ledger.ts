// deno-lint-ignore-file no-explicit-any
import assert from "node:assert/strict";
import { hashToken } from "../../../actors/player/sign_in.ts";
import type { Entry } from "../../../actors/room/stored/entries.ts";
import {
  people,
  type RoomState,
  statusOf,
  type StoredLine,
  taken,
} from "../../../actors/room/stored/state.ts";
import { applyEntry } from "../../../actors/room/stored/apply_entry.ts";
import { seqFor } from "../../../actors/room/stored/unseen.ts";
import type { Batch } from "../../../actors/store.ts";
import type { Catalog } from "../../../games/engine/catalog.ts";
import { isRefusal } from "../../../games/contract/game.ts";
import { FAULT, viewOf } from "../../../games/engine/match.ts";
import { checkSeal, rulesUnder } from "../../../games/engine/seal.ts";
import { type Skill, skillsAfter, UNRATED } from "../../../server/store/ratings.ts";
import { Effects } from "./effects.ts";
import { Mail } from "./mail.ts";
import { checkRules } from "./rules.ts";

export interface Book {
  /** By `seq`. */
  readonly states: RoomState[];
  /** By `seq`: what the rules made of each entry. */
  readonly steps: any[];
  chat: readonly StoredLine[];
  /** By its `seq`, from which `seq` on each takeback undid the moves. */
  takebacks: Map<number, number>;
  closed: boolean;
}

/** Whether a challenger waits in the room, and nobody has come yet. */
export function isChallenging(room: RoomState) {
  const { spec, matches } = room;
  if (room.rival?.invited) return people(room).length > 0;
  return !!spec.challenge && matches === 0 &&
    taken(room).map(({ member }) => member.id).join() === spec.creator;
}

/** The truth: every state that every room has had, worked out from what the store really took. */
export class Ledger {
  /** By room name, which a simulation never uses twice. */
  readonly books = new Map<string, Book>();
  /** Every action that was played, as JSON, by `<player> <match> <n>`. */
  readonly played = new Map<string, string>();
  /** Every name that a guest has taken. */
  readonly names = new Set<string>();
  readonly mail = new Mail();
  /** The seeds of matches that have not ended. */
  readonly secretSeeds = new Set<string>();
  /** The ids of matches that have. */
  readonly finished = new Set<string>();
  readonly effects = new Effects();
  /** By game, for each account by its id. */
  readonly skills = new Map<string, Record<string, Skill>>();
  readonly #byId = new Map<string, Book>();
  readonly #byToken = new Map<string, string>();

  /** Matches that a fault of their game ended. */
  faults = 0;
  /** How often a room fell asleep. */
  sleeps = 0;
  suspensions = 0;
  /** Earlier positions that were shown. */
  positions = 0;
  /** How often someone dropped into a seat that another had given up. */
  seatsRetaken = 0;
  /** Updates that stood for several inputs. */
  mergedUpdates = 0;

  /** `ranSince` gives how long the server has run since a date. */
  constructor(readonly catalog: Catalog, readonly ranSince: (date: number) => number) {}

  get running() {
    return [...this.books.values()]
      .filter(({ closed, states }) => !closed && statusOf(states.at(-1)!) === "playing")
      .map(({ states }) => states.at(-1)!)
      .filter((room) => !room.spec.dropIn || people(room).length > 0)
      .map(({ spec }) => spec.name);
  }

  /** The room as a client was shown it, or after `updates` more. A secret turn gives it its own `seq`. */
  stateShown({ room, seq, seat, match, secretTurn }: any, updates = 0) {
    const states = this.books.get(room)?.states;
    if (!secretTurn) return states?.[seq + updates];
    // A seat that has since been freed or left would count as the spectators do.
    const at = states!.findLastIndex((one) =>
      one.header?.id === match && (seat === null || one.seats[seat] && !one.seats[seat].left) &&
      seqFor(one, seat) === seq
    );
    return at < 0 ? undefined : states![at + updates];
  }

  playerOf(token: string) {
    return this.#byToken.get(hashToken(token))!;
  }

  /** Takes each call that the store has carried out. A commit comes batch by batch. */
  note(method: string, [first, second]: any[]) {
    if (method === "commit") this.#committed(first);
    else if (method === "post") this.mail.owe(first.player, first.letter);
    else if (method === "setPassword" && second === null) {
      this.mail.deleteAll(first);
      this.skills.delete(first);
    } else if (method === "setPassword") this.skills.set(first, this.skills.get(first) ?? {});
    else if (method === "takeOver") this.#byToken.set(second, first);
    else if (method === "putAppUser") {
      this.skills.set(first.id, this.skills.get(first.id) ?? {});
      this.names.add(first.name);
    } else if (method === "claimName") {
      this.#byToken.set(first.tokenHash, first.id);
      this.names.add(first.name);
    }
  }

  #committed(batch: Batch) {
    if (batch.opens !== undefined) {
      const book = {
        states: [asStored(batch.snapshot)],
        steps: [null],
        takebacks: new Map(),
        chat: [],
        closed: false,
      };
      this.#byId.set(batch.room, book);
      this.books.set(batch.snapshot!.spec.name, book);
    }
    const book = this.#byId.get(batch.room)!;
    for (const entry of batch.entries) {
      const { state, step } = this.#after(book.states.at(-1)!, asStored(entry));
      this.#noteNews(book.states.at(-1)!, state);
      book.states.push(state);
      book.steps.push(step);
      if (entry.type === "takenBack") book.takebacks.set(state.seq, entry.from);
    }
    const room = book.states.at(-1)!;
    if (batch.snapshot) {
      // No entry tells how far a chess clock has run.
      const { header } = batch.snapshot;
      const snapshot = { ...batch.snapshot, header: header && { ...header, playedMs: undefined } };
      assert.deepEqual(asStored(snapshot), asStored(room), "a snapshot is wrong");
      const skips = this.catalog.find(room.spec.game)!.secretTurn;
      const ranMs = !skips && header?.playedMs && this.ranSince(header.startedAt);
      assert.ok(!ranMs || header.playedMs! <= ranMs + 1, "a pause was noted on a chess clock");
    }
    for (const match of batch.finished ?? []) {
      this.finished.add(match.id);
      const skillOf = (id: string) =>
        this.skills.has(id) ? this.skills.get(id)![match.game] ?? UNRATED : null;
      for (const [id, skill] of skillsAfter(match, skillOf)) {
        this.skills.get(id)![match.game] = skill;
      }
    }
    if (batch.sleeps) this.sleeps++;
    if (batch.closes) this.#noteNews(room, { ...room, seats: [] });
    book.chat = batch.chat ?? book.chat;
    book.closed = batch.closes ?? false;
  }

  #noteNews(before: RoomState, after: RoomState) {
    const { spec, header, match } = after;
    const invitation = { type: "invitation", room: spec.name };
    if (before.seq === 0 && isChallenging(after)) this.mail.owe(spec.forIds![0]!, invitation);
    const { rival } = after;
    if (rival?.invited && !before.rival?.invited) this.mail.owe(rival.id, invitation);
    if ((rival || spec.challenge) && !isChallenging(after)) {
      this.mail.letGo(rival?.id ?? spec.forIds![0]!, invitation);
    }
    if (!spec.slow || !match?.result || before.match?.result) return;
    for (const { member } of people(after)) {
      this.mail.owe(member.id, { type: "result", match: header!.id });
    }
  }

  #after(room: RoomState, entry: Entry) {
    const game = this.catalog.find(room.spec.game)!;
    const next = applyEntry(rulesUnder(game, entry.seal), room, entry);
    assert.ok(!isRefusal(next), `the journal has an entry that the rules refuse: ${entry.type}`);
    this.effects.journaled(game, room, entry);
    const { match, header } = next.state;
    if (match) checkSeal(game, entry.seal, match);
    if (match?.result?.reason === FAULT && !room.match?.result) this.faults++;
    // A slow match counts a short pause, as its heartbeats cannot tell one. One with a secret turn
    // skips ahead at each restart.
    if (header && !room.spec.slow && !game.secretTurn) {
      const ranMs = this.ranSince(header.startedAt);
      assert.ok(entry.at <= ranMs + 1, "a pause of the server was counted as play");
    }
    if (entry.type === "takenBack") {
      const { states } = this.#byId.get(room.spec.id)!;
      const [was, is] = [states[entry.from - 1].match!, match!]
        .map(({ state, turn }) => asStored({ state, turn }));
      assert.deepEqual(is, was, "a takeback has led to a position that never was");
    }
    if (entry.type === "joined") {
      const { id } = entry.member;
      assert.ok(!room.spec.screen || id !== room.spec.creator, "a screen's host has sat down");
    }
    if (entry.type === "suspended") this.suspensions++;
    if (room.spec.slow && statusOf(room) === "playing" && room.header!.beganMs === undefined) {
      assert.ok(entry.at <= room.match!.now, "a suspension was counted as play");
    }
    if (entry.type === "joined" && room.match && room.seats[entry.seat]) this.seatsRetaken++;
    for (const { seat, n, action } of (entry.type === "tick" ? entry.moves : [entry]) as any[]) {
      if (n === undefined) continue;
      const key = `${room.seats[seat]!.member.id} ${header!.id} ${n}`;
      assert.ok(!this.played.has(key), `action ${key} of ${room.spec.game} was played twice`);
      this.played.set(key, JSON.stringify(action));
    }
    for (const seat of (match?.state as any)?.spies ?? []) {
      this.mail.spies.add(next.state.seats[seat]!.member.id);
    }
    if (entry.type === "began") this.secretSeeds.add(entry.seed);
    if (match?.result) this.secretSeeds.delete(match.seed);
    if (match) checkRules(game.id, viewOf(game, match, null, match.now, { reveal: true }));
    return next;
  }
}

function asStored(value: unknown) {
  return JSON.parse(JSON.stringify(value));
}
