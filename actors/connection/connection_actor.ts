import { isDeepStrictEqual } from "node:util";
import { isRefusal, refuse } from "../../protocol/errors.ts";
import { SIGN_INS } from "../../protocol/known.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { ErrorMessage, Notice } from "../../protocol/messages.ts";
import type { Rejected } from "../../protocol/parse_request.ts";
import { type Command, isForRoom, REQUESTS } from "../../protocol/requests.ts";
import { beginsSomething, hasEnded } from "../embedding/session.ts";
import { isFailure, refusalFor } from "../failures.ts";
import type { PlayerState } from "../player/messages.ts";
import { refusalsOn } from "../player/refusals_actor.ts";
import { type Actor, type Context, Queue, type Signal, type Task } from "../runtime/mod.ts";
import type { Caller } from "./caller.ts";
import { handle } from "./handlers/mod.ts";
import { requeue } from "./handlers/rooms.ts";
import { type ConnectionMessage, INPUT } from "./messages.ts";
import { PlayerLink } from "./player_link.ts";
import { RoomLink } from "./room_link.ts";
import type { Socket } from "./socket.ts";
import { type CommandSink, SocketWire, type WireSetup } from "./socket_wire.ts";
import { Summons } from "./summons.ts";
import { TurnPrompter } from "./turn_prompter.ts";

const MAX_WAITING = 1024;

/** How a connection ends, once all that it has begun is answered. */
interface Exit {
  /** It gives up its seat and its token. Otherwise the seat is held. */
  readonly quit: boolean;
  readonly why: ErrorMessage | Notice | null;
}

/**
 * One socket. Its commands take effect in order: actions are pipelined to the room, and anything else
 * waits for all before it and holds up all after it. Pushes never wait.
 */
export class Connection implements Actor<ConnectionMessage>, CommandSink, Caller {
  readonly services: Caller["services"];
  readonly wire: SocketWire;
  readonly player: PlayerLink;
  readonly room: RoomLink;
  readonly #waiting = new Queue<Command | Rejected>();
  #summons: Summons | null = null;
  /** A command is under way outside the room. */
  #busy = false;
  #admission: "none" | "asked" | "granted" = "none";
  #exit: Exit | null = null;
  #turns: TurnPrompter | null = null;

  constructor(readonly context: Context<ConnectionMessage>, socket: Socket, setup: WireSetup) {
    this.services = setup.services;
    this.wire = new SocketWire(context, socket, setup, this);
    this.player = new PlayerLink(context, this.wire);
    this.room = new RoomLink(context, this.wire, this.player);
  }

  started(): void {
    this.wire.open();
    this.wire.setTimer("naming", LIMITS.namingMs, () => {
      this.end(false, this.wire.notice("no_name", { seconds: LIMITS.namingMs / 1000 }));
    });
  }

  submit(command: Command | Rejected): boolean {
    if (this.#waiting.size >= MAX_WAITING) return false;
    if (this.#exit) this.wire.answer(command.id, refuse("closing"));
    else this.#waiting.push(command);
    return true;
  }

  /** What the client sent before it went is still carried out. */
  hangUp(quit: boolean): void {
    this.#exit ??= { quit, why: null };
    if (this.context.alive) this.context.system.send(this.context.self, INPUT);
  }

  refused({ code, message }: ErrorMessage): void {
    const { context: { system, clock }, player: { identity }, room: { seen, name } } = this;
    // `busy` is no mistake of the client's, and storing it would add to the load.
    if (!identity || code === "busy") return;
    const refusal = { time: clock.date(), code, message, ...seen && { room: name! } };
    system.offer(refusalsOn(system.node), { type: "refused", player: identity.id, refusal });
  }

  /** Ends the connection from this side, so what it has not begun is refused. */
  end(quit: boolean, why: ErrorMessage | Notice): void {
    if (!this.#exit?.why) this.#exit = { quit, why };
  }

  receive(message: ConnectionMessage): void {
    this.#take(message);
    // Most messages are updates, which by themselves give no command leave to run.
    if (message.type !== "push" || this.#turns || this.#summons) this.#proceed();
  }

  overflowed(): void {
    this.room.reattach();
  }

  failed(): void {
    this.wire.dismiss("fault");
  }

  stopped(): void {
    this.wire.close(null);
  }

  #take(message: ConnectionMessage): void {
    switch (message.type) {
      case "input":
        return;
      case "push":
        this.#turns?.roomChanged();
        return this.room.receive(message);
      case "answer":
      case "said":
      case "removed":
        return this.room.receive(message);
      case "admitted":
        this.#admission = "granted";
        return;
      case "notify":
        return this.wire.show(this.wire.notice(message.code, message.values));
      case "lineUpRefused": {
        const { message: words } = this.wire.error(
          message.refusal,
          undefined,
          this.room.seen?.game,
        );
        return this.wire.show({ ...this.wire.notice("line_up"), message: words });
      }
      case "hear":
        if (this.player.hears({ player: message.speaker, from: message.chat.from })) {
          this.wire.show(message.chat);
        }
        return;
      case "player":
        return this.#playerChanged(message);
      case "requeue":
        return this.#idle && !this.#exit ? this.#start(requeue(this)) : undefined;
      case "dismissal":
        return this.player.noteDismissal(message);
      case "trace":
        return this.wire.traceTo(message.to);
      case "timer":
        return message.run();
      case "restarted":
      case "stopped":
        return this.#signal(message);
      default:
        message satisfies never;
    }
  }

  #playerChanged(state: PlayerState): void {
    const registered = this.player.identity?.registered;
    const { ratings } = this.player;
    if (!this.player.take(state)) return;
    if (state.identity.registered !== registered || !isDeepStrictEqual(state.ratings, ratings)) {
      this.room.accountChanged();
    }
    if (state.summonses.length === 0) this.#summons = null;
    else (this.#summons ??= new Summons()).replace(state.summonses);
  }

  #signal(signal: Signal): void {
    this.room.signalled(signal);
    this.player.signalled(signal);
    this.wire.signalled(signal);
  }

  get #idle(): boolean {
    return !this.#busy && this.room.idle;
  }

  /** Runs the commands that may run now, and after the last one ends the connection if it is to end. */
  #proceed(): void {
    const dismissal = this.player.takeDismissal();
    if (dismissal) this.end(dismissal.quit, dismissal.why);
    while (this.#waiting.size > 0) {
      if (this.#exit?.why) this.wire.answer(this.#waiting.shift()!.id, refuse("closing"));
      else if (this.#mayRun(this.#waiting.peek()!)) this.#run(this.#waiting.shift()!);
      else return;
    }
    if (!this.#idle) return;
    const task = this.#exit
      ? this.#signOff(this.#exit)
      : this.#summons?.next(this) ?? (this.#turns?.due ? this.#turns.prompt() : null);
    if (task) this.#start(task);
  }

  #mayRun({ type }: Command | Rejected): boolean {
    if (this.#busy) return false;
    if (type === "act") return this.room.takesAction;
    return this.room.idle &&
      (type !== "rejected" && !REQUESTS[type].costly || this.#takeAdmission());
  }

  /** A costly command begins in the background lane, so that a flood of them delays no move. */
  #takeAdmission(): boolean {
    if (this.#admission === "none") this.context.inBackground({ type: "admitted" });
    const granted = this.#admission === "granted";
    this.#admission = granted ? "none" : "asked";
    return granted;
  }

  #run(command: Command | Rejected): void {
    const { wire } = this;
    this.#turns?.commandBegan(command.type);
    if (command.type === "rejected") return wire.answer(command.id, command.refusal);
    if (REQUESTS[command.type].needs !== "nothing" && !this.player.identity) {
      const why = this.services.authenticate && "app_users_only";
      return wire.answer(command.id, refuse("name_needed", why));
    }
    const { player: { identity }, room: { seen }, services, context } = this;
    // A match is played to its end, but one that people drop into has none.
    const endless = command.type === "act" && seen?.dropIn;
    if (
      identity && (endless || beginsSomething(command.type, !!seen && seen.seat !== null)) &&
      hasEnded(services, identity, context.clock.date())
    ) return wire.answer(command.id, refuse("session_ended"));
    if (isForRoom(command)) return this.room.forward(command);
    this.#start(this.#answer(command));
  }

  *#answer(command: Parameters<typeof handle>[1]): Task {
    let outcome: object;
    try {
      outcome = yield* handle(this, command);
    } catch (error) {
      // A bug ends the connection, whose client is first told what became of its request.
      if (!isFailure(error)) this.wire.answer(command.id, refuse("internal_error"));
      outcome = refusalFor(error);
    }
    if (SIGN_INS.has(command.type) && !isRefusal(outcome)) {
      this.#summons = null;
      this.wire.named(this.player.identity!.name);
      const wanted = "turns" in command && command.turns;
      this.player.lingers = "linger" in command && command.linger === true;
      this.#turns = wanted ? new TurnPrompter(this.wire, this.room) : null;
    }
    const named = isRefusal(outcome) && "game" in command;
    this.wire.answer(
      command.id,
      outcome,
      named ? this.services.catalog.find(command.game) : undefined,
    );
  }

  /** The socket closes last, so that a client that connects again finds its name free. */
  *#signOff({ quit }: Exit): Task {
    const { name, seen } = this.room;
    const keepsSeat = seen?.slow && seen.status !== "over" && this.player.identity?.registered;
    if (quit && name !== null && !keepsSeat) {
      yield* this.room.ask({ type: "leave", signsOut: true });
    }
    this.player.forgetRoom();
    this.room.detach();
    yield* this.player.signOff(quit);
    this.wire.close(this.#exit!.why);
    this.context.stop();
  }

  #start(task: Task): void {
    this.#busy = true;
    this.context.start(this.#thenProceed(task));
  }

  *#thenProceed(task: Task): Task {
    yield* task;
    this.#busy = false;
    const more = this.#waiting.size > 0 || this.#exit || this.#summons || this.#turns ||
      this.player.dismissed;
    if (more && this.context.alive) this.context.system.send(this.context.self, INPUT);
  }
}
