import type { Step } from "../../games/contract/game.ts";
import { eventsFor, viewOf } from "../../games/engine/match.ts";
import type { Values } from "../../games/contract/strings.ts";
import type { Chat, StateMessage, Update } from "../../protocol/messages.ts";
import type { NoticeCode } from "../../protocol/strings.ts";
import type { Address, Context, Route } from "../runtime/mod.ts";
import type { Entry } from "./stored/entries.ts";
import type { Guest, RoomMessage, RoomOutput } from "./messages.ts";
import type { Outbox, Output } from "./outbox.ts";
import { playersOf, type Scene, stateFor } from "./presentation.ts";
import { type RoomState, seatOf } from "./stored/state.ts";

/** An actor that is in the room, in a seat or watching. */
export class Viewer {
  readonly address: Address<RoomOutput>;
  readonly route: Route<RoomOutput>;
  guest: Guest;
  seat: number | null = null;
  /** The highest `ref` that it has had decided. */
  lastRef = 0;
  /** It missed a push, and gets no more until it has attached again. */
  lagging = false;
  readonly #room: Context<RoomMessage>;

  constructor(room: Context<RoomMessage>, address: Address<RoomOutput>, guest: Guest) {
    this.#room = room;
    this.address = address;
    this.route = room.system.route(address);
    this.guest = guest;
  }

  get listening(): boolean {
    return this.guest.online && !this.lagging;
  }

  overflowed(): void {
    if (this.lagging) return;
    this.lagging = true;
    this.#room.system.send(this.address, { type: "restarted", address: this.#room.self });
  }
}

/** Whether an entry may change who sits where, as against only the match. */
export function concernsSeats({ type }: Entry): boolean {
  return type !== "action" && type !== "timer" && type !== "granted" && type !== "refused" &&
    type !== "lapsed" && type !== "turnTimeout";
}

/** Who is in a room, and what each of them is told. */
export class Audience {
  readonly #context: Context<RoomMessage>;
  readonly #outbox: Outbox;
  /** By member id. */
  readonly #viewers = new Map<string, Viewer>();

  constructor(context: Context<RoomMessage>, outbox: Outbox) {
    this.#context = context;
    this.#outbox = outbox;
  }

  get size(): number {
    return this.#viewers.size;
  }

  get(player: string): Viewer | undefined {
    return this.#viewers.get(player);
  }

  all(): Viewer[] {
    return [...this.#viewers.values()];
  }

  /** Lets an actor in, in place of any other of the same member. */
  add(address: Address<RoomOutput>, guest: Guest, room: RoomState): Viewer {
    let viewer = this.#viewers.get(guest.member.id);
    if (viewer?.address !== address) {
      if (viewer) this.remove(viewer);
      viewer = new Viewer(this.#context, address, guest);
      this.#viewers.set(guest.member.id, viewer);
    }
    viewer.guest = guest;
    viewer.lagging = false;
    viewer.seat = seatOf(room, guest.member.id);
    this.#context.watch(address);
    return viewer;
  }

  remove(viewer: Viewer): void {
    if (this.#viewers.get(viewer.guest.member.id) !== viewer) return;
    this.#viewers.delete(viewer.guest.member.id);
    this.#context.unwatch(viewer.address);
  }

  /** Returns a function that puts a member's viewer back as it is now, or takes it out. */
  checkpoint(player: string): () => void {
    const viewer = this.#viewers.get(player);
    const guest = viewer?.guest;
    return () => {
      const present = this.#viewers.get(player);
      if (present && present !== viewer) this.remove(present);
      if (!viewer) return;
      viewer.guest = guest!;
      this.#viewers.set(player, viewer);
      this.#context.watch(viewer.address);
    };
  }

  /** Gives each viewer the seat that the room has for it. Returns those whose seat changed. */
  reseat(room: RoomState): Viewer[] {
    const seats = new Map(room.seats.map((held, seat) => [!held?.left && held?.member.id, seat]));
    return this.all().filter((viewer) => {
      const before = viewer.seat;
      viewer.seat = seats.get(viewer.guest.member.id) ?? null;
      return viewer.seat !== before;
    });
  }

  /** Each viewer's update for an entry. It calls the game, and changes nothing. */
  updates(scene: Scene, entry: Entry, step: Step<unknown, unknown> | null): Output[] {
    const { game, room } = scene;
    const players = concernsSeats(entry) ? playersOf(scene) : undefined;
    // No event tells of all that changes when a match begins or ends.
    const viewForAll = !game.patch || entry.type === "began" || !!room.match?.result;
    const outputs: Output[] = [];
    // Viewers who are told the same get the same object, which is then encoded once.
    let sharedWithView: RoomOutput | undefined;
    let sharedWithout: RoomOutput | undefined;
    for (const viewer of this.#viewers.values()) {
      if (!viewer.listening) continue;
      const { seat } = viewer;
      const withView = viewForAll || viewer.guest.views;
      const hasSecrets = hasSecretFor(step, seat);
      const personal = hasSecrets || withView && !game.openInformation;
      let push = personal ? undefined : withView ? sharedWithView : sharedWithout;
      if (!push) {
        push = this.#push({
          type: "update",
          room: room.spec.name,
          seq: room.seq,
          view: withView ? room.match && viewOf(game, room.match, seat, entry.at) : undefined,
          events: step && hasSecrets ? eventsFor(step, seat) : step?.events ?? [],
          players,
        });
        if (!personal && withView) sharedWithView = push;
        else if (!personal) sharedWithout = push;
      }
      outputs.push(offered(viewer, push));
    }
    return outputs;
  }

  showState(scene: Scene, viewers: readonly Viewer[] = this.all()): void {
    for (const viewer of viewers.filter(({ listening }) => listening)) {
      const state = stateFor(scene, viewer.seat);
      this.#outbox.send(viewer.address, this.#push({ type: "state", state }));
    }
  }

  showChat(chat: Chat): void {
    const push = this.#push(chat);
    for (const viewer of this.#viewers.values()) {
      if (viewer.listening) this.#outbox.hold(offered(viewer, push));
    }
  }

  notify(code: NoticeCode, values: Values, seat?: number): void {
    for (const viewer of this.#viewers.values()) {
      if (!viewer.listening || seat !== undefined && viewer.seat !== seat) continue;
      this.#outbox.send(viewer.address, { type: "notify", code, values });
    }
  }

  #push(message: StateMessage | Update | Chat): RoomOutput {
    return { type: "push", from: this.#context.self, message };
  }
}

function hasSecretFor(step: Step<unknown, unknown> | null, seat: number | null): boolean {
  return step?.secrets?.some((secret) => secret.seat === seat) ?? false;
}

function offered(viewer: Viewer, message: RoomOutput): Output {
  return { to: viewer.route, message, listener: viewer, answers: null };
}
