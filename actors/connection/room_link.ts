import type { Game, Refusal } from "../../games/contract/game.ts";
import type { RoomStatus, State } from "../../protocol/records.ts";
import type { RequestId } from "../../protocol/requests.ts";
import type { Answer, Arrival, Outcome, Request, RoomMessage } from "../room/messages.ts";
import { REQUEST_WINDOW } from "../room/stored/receipts.ts";
import type { Address, Context, Route } from "../runtime/mod.ts";
import type { PlayerMessage } from "../player/messages.ts";

/** A request that has had no answer for this long, or up to twice as long, gets `timeout`. */
const ANSWER_CHECK_MS = 8000;

/** A request that the room has yet to answer. */
export interface Pending {
  readonly request: Request;
  /** The id to answer the client with, unless `then` does so. */
  readonly id: RequestId | undefined;
  readonly then: ((outcome: Outcome) => void) | undefined;
}

/**
 * A player's tie to one room. It numbers requests and keeps them until they are answered, so that
 * each gets exactly one answer, even if the room restarts, moves or closes meanwhile.
 */
export class RoomLink {
  readonly address: Address<RoomMessage>;
  /** As it was asked for, until the room has shown itself. */
  name: string;
  game: Game | undefined;
  /** Null until the room has shown itself. */
  status: RoomStatus | null = null;
  seat: number | null = null;
  readonly #context: Context<PlayerMessage>;
  readonly #room: Route<RoomMessage>;
  readonly #player: string;
  #pending: Pending[] = [];
  #lastRef = 0;
  /** The newest request when the check was set, or null while none is. */
  #checkedRef: number | null = null;

  constructor(
    context: Context<PlayerMessage>,
    player: string,
    address: Address<RoomMessage>,
    name: string,
  ) {
    this.#context = context;
    this.#room = context.system.route(address);
    this.#player = player;
    this.address = address;
    this.name = name;
    context.watch(address);
  }

  get idle(): boolean {
    return this.#pending.length === 0;
  }

  get leaving(): boolean {
    return this.#pending.some(({ request }) => request.body.type === "leave");
  }

  /** Whether another action may go out before the last is answered. */
  get takesAction(): boolean {
    const oldest = this.#pending[0]?.request;
    return !oldest ||
      oldest.body.type === "act" && this.#pending.at(-1)!.request.body.type === "act" &&
        this.#lastRef - oldest.ref < REQUEST_WINDOW - 2;
  }

  note(state: State, game: Game | undefined): void {
    this.name = state.room;
    this.status = state.status;
    this.seat = state.seat;
    this.game = game;
  }

  request(body: Request["body"], id?: RequestId, then?: Pending["then"]): void {
    const { self: from, system } = this.#context;
    const request: Request = {
      type: "request",
      from,
      player: this.#player,
      ref: ++this.#lastRef,
      body,
    };
    this.#pending.push({ request, id, then });
    if (!this.#room.offer(request)) {
      const outcome = { refused: "busy" };
      // A way in or out must get through; the others take the refusal that an overflow gives.
      if ("guest" in body || body.type === "leave") this.#room.send(request);
      else system.send(from, { type: "answer", from: this.address, ref: request.ref, outcome });
    }
    this.#watchForSilence();
  }

  /** The request that an answer is for, unless it has had one. */
  answered({ ref, outcome }: Answer): Pending | undefined {
    if ("ref" in outcome) this.#lastRef = Math.max(this.#lastRef, outcome.ref);
    if (this.#pending[0]?.request.ref === ref) return this.#pending.shift();
    const index = this.#pending.findIndex(({ request }) => request.ref === ref);
    return index === -1 ? undefined : this.#pending.splice(index, 1)[0];
  }

  /** The room may have lost track of this player: arrives again, and repeats what is unanswered. */
  reattach(arrival: Arrival, then: Pending["then"]): void {
    const unanswered = this.#pending.map(({ request }) => request);
    this.#context.watch(this.address);
    // A spectator's `join` is no way back in, since it may be refused.
    const arriving = unanswered.some(({ body }) =>
      "guest" in body && (body.type !== "join" || this.status === null)
    );
    if (!arriving) this.request(arrival, undefined, then);
    const arrivalsFirst = unanswered.toSorted((a, b) =>
      Number("guest" in b.body) - Number("guest" in a.body)
    );
    for (const request of arrivalsFirst) {
      this.#room.send({ ...request, again: true });
    }
  }

  /** The requests that have waited since before the last check, which are given up. */
  overdue(): Pending[] {
    const checkedRef = this.#checkedRef ?? 0;
    this.#checkedRef = null;
    const overdue = this.#pending.filter(({ request }) => request.ref <= checkedRef);
    this.#pending = this.#pending.filter(({ request }) => request.ref > checkedRef);
    if (!this.idle) this.#watchForSilence();
    return overdue;
  }

  /** Returns the requests that will now get no answer from the room. */
  close(): Pending[] {
    this.#context.unwatch(this.address);
    this.#context.cancelTimer("answers");
    return this.#pending.splice(0);
  }

  get gone(): Refusal {
    return { refused: "no_such_room", values: { room: this.name } };
  }

  /** One timer serves all requests, so that a move does not pay for one of its own. */
  #watchForSilence(): void {
    if (this.#checkedRef !== null) return;
    this.#checkedRef = this.#lastRef;
    this.#context.setTimer("answers", ANSWER_CHECK_MS, { type: "checkAnswers" });
  }
}
