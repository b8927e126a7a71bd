// deno-lint-ignore-file no-explicit-any
import assert from "node:assert/strict";
import { viewOf } from "../../../games/engine/match.ts";
import { follow } from "../../../protocol/room_copy.ts";
import type { FakeSocket } from "../fake_socket.ts";
import type { Ledger } from "./ledger.ts";
import { checkSecrets } from "./rules.ts";

/** After these the action may be in the journal: it asked for a place, or its answer was lost. */
const MAY_HAVE_PLAYED = ["occupied", "emptied", "interrupted", "timeout", "no_such_room"];

/** Countdowns are as of the last whole view, and key order is no difference. */
function timeless(view: unknown) {
  return JSON.parse(JSON.stringify(view, (key, value) => key === "msLeft" ? 0 : value));
}

/** One connection of a simulated person. It holds all that it hears against the ledger. */
export class SimClient {
  state: any = null;
  named = false;
  /** Requests by id, until they are answered. */
  readonly unanswered = new Map<number, any>();
  #lastId = 0;
  readonly #heard = new Set<string>();

  constructor(
    readonly socket: FakeSocket,
    readonly name: string,
    readonly ledger: Ledger,
    readonly onAnswer: (request: any, answer: any) => void,
  ) {}

  send(request: any) {
    this.ledger.effects.sent(this.name, request.type);
    this.unanswered.set(++this.#lastId, request);
    this.socket.send(`${JSON.stringify({ ...request, id: this.#lastId })}\n`);
  }

  hear(line: string) {
    for (const seed of this.ledger.secretSeeds) {
      assert.ok(!line.includes(seed), "a seed has leaked");
    }
    const message = JSON.parse(line);
    if (message.type === "state") this.#see(message.state);
    else if (message.type === "update") this.#update(message);
    else if (message.type === "chat") {
      assert.ok(!this.#heard.has(message.text), `${this.name} heard a line twice`);
      this.#heard.add(message.text);
    } else if (message.code === "room_closed") this.state = null;
    else if (message.id !== undefined) this.#answered(message);
  }

  #update(update: any) {
    assert.equal(update.room, this.state?.room, "an update came before its room's state");
    assert.equal(update.seq, this.state.seq + 1, "there is a gap in seq");
    const { patch } = this.ledger.catalog.find(this.state.game)!;
    const next = follow(this.state, update, patch);
    // When a match begins or a room reopens, the state that follows tells the new seat.
    const [before, after] = [this.#truth(this.state), this.#truth(next)];
    if (before.header?.id === after.header?.id && before.seats.length === after.seats.length) {
      this.#see(next);
    } else this.state = next;
  }

  #truth({ room, seq }: any) {
    const truth = this.ledger.books.get(room)?.states[seq];
    assert.ok(truth, `${this.name} heard of ${room} at seq ${seq}, which is not in the journal`);
    return truth;
  }

  #see(state: any) {
    const { match } = this.#truth(state);
    this.state = state;
    checkSecrets(state, !!match?.result);
    const game = this.ledger.catalog.find(state.game)!;
    const expected = match && viewOf(game, match, state.seat);
    if (game.id === "bombman" && match) {
      return assert.deepEqual(
        ...[state.view, expected].map((v: any) =>
          v.players.map((p: any) => [p.row, p.col, p.hp])
        ) as [any, any],
      );
    }
    assert.deepEqual(timeless(state.view), timeless(expected), `${this.name} sees a wrong view`);
  }

  #answered(answer: any) {
    const request = this.unanswered.get(answer.id);
    assert.ok(request, `${this.name} got a second answer to request ${answer.id}`);
    this.unanswered.delete(answer.id);
    this.ledger.effects.answered(this.name, request.type, answer);
    assert.notEqual(answer.code, "room_exists", "a room was opened twice");
    const threw = answer.code === "internal_error" && request.type === "act";
    assert.ok(!threw || "take" in request.action, "a sound game threw");
    if (answer.type === "ok" && answer.token) this.named = true;
    if (answer.type === "ok" && ["leave", "park"].includes(request.type)) this.state = null;
    if (answer.type === "ok" && request.type === "look") this.#truth(answer.state);
    if (request.type === "act") {
      const played = this.ledger.played.has(`${this.name} ${request.n}`);
      if (answer.type === "ok" && !request.overtaken) {
        assert.ok(
          played,
          `action ${this.name} ${request.n} was acknowledged, but is not in the journal`,
        );
      } else if (
        answer.type === "error" && !request.repeated && !MAY_HAVE_PLAYED.includes(answer.code)
      ) {
        assert.ok(!played, `action ${this.name} ${request.n} got ${answer.code}, but was played`);
      }
    }
    this.onAnswer(request, answer);
  }
}
