import { refuse } from "../../games/contract/game.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { ErrorMessage, Notice } from "../../protocol/messages.ts";
import type { Rejected } from "../../protocol/parse_request.ts";
import type { Command } from "../../protocol/requests.ts";
import { LOBBY } from "../addresses.ts";
import type { RoomOutput } from "../room/messages.ts";
import { type Actor, type Address, type Blueprint, Queue, type Signal } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import { whyBanned } from "./accounts.ts";
import { dispatch } from "./dispatch.ts";
import type { Origin, PlayerMessage } from "./messages.ts";
import { Session } from "./session.ts";
import { COSTLY } from "../connection/admission_actor.ts";
import { SignIn } from "../connection/sign_in.ts";
import { leave, reattach, requeue, roomGone, settle } from "./visits.ts";

const MAX_STASHED = 1024;
const SIGN_OFF_RETRY_MS = 2000;

/** How a connection ends, once all that it sent has been answered. */
interface Exit {
  /** `drop` holds the seat, `quit` gives up seat and token, `replaced` leaves both to another. */
  readonly how: "drop" | "quit" | "replaced";
  readonly why: ErrorMessage | Notice | null;
  stage: "answering" | "left" | "signingOff" | "done";
}

export function playerActor(services: Services, origin: Origin): Blueprint<PlayerMessage> {
  // Its connection closes if it fails, and the client resumes with a new one.
  return {
    kind: "player",
    maxRestarts: 0,
    create: (context) => new Player(new Session(context, services, origin)),
  };
}

/**
 * A person, from a connection's first line until its seat is given up or taken over. Commands take
 * effect in order: actions are pipelined to the room, and anything else waits for all before it and
 * holds up all after it. Pushes never wait.
 */
class Player implements Actor<PlayerMessage> {
  readonly #session: Session;
  readonly #signIn: SignIn;
  readonly #stash = new Queue<Command | Rejected>();
  /** The `play` that led to the present room. */
  #quickMatch: Command<"play"> | null = null;
  #admission: "none" | "asked" | "granted" = "none";
  #exit: Exit | null = null;

  constructor(session: Session) {
    this.#session = session;
    this.#signIn = new SignIn(session, (how, why) => this.#end(how, why));
  }

  started(): void {
    const { context, origin } = this.#session;
    context.watch(origin.connection);
    context.setTimer("naming", LIMITS.namingMs, { type: "namingEnded" });
  }

  receive(message: PlayerMessage): void {
    this.#handle(message);
    while (this.#stash.size > 0 && this.#mayRun(this.#stash.peek()!)) {
      this.#run(this.#stash.shift()!);
    }
    if (this.#exit && this.#idle && this.#stash.size === 0) this.#wrapUp(this.#exit);
  }

  failed(): void {
    const { identity, services, context } = this.#session;
    if (identity) services.store.release(identity, context.clock.date()).catch(() => {});
  }

  get #idle(): boolean {
    const { onFinding, link } = this.#session;
    return !onFinding && (link?.idle ?? true);
  }

  #mayRun({ type }: Command | Rejected): boolean {
    const { onFinding, link } = this.#session;
    if (type === "act" && link && !onFinding) return link.takesAction;
    return this.#idle && (!COSTLY.has(type) || this.#takeAdmission());
  }

  /** Uses up the usher's leave to begin a costly command, or asks for it. */
  #takeAdmission(): boolean {
    const { context, services } = this.#session;
    if (this.#admission === "none") {
      context.system.send(services.usher, { type: "wait", player: context.self });
    }
    const granted = this.#admission === "granted";
    this.#admission = granted ? "none" : "asked";
    return granted;
  }

  #handle(message: PlayerMessage): void {
    const session = this.#session;
    switch (message.type) {
      case "command":
        return this.#accept(message.command);
      case "push":
      case "answer":
      case "removed":
        return this.#fromRoom(message);
      case "admitted":
        this.#admission = "granted";
        return;
      case "errandDone": {
        const then = session.onFinding!;
        session.onFinding = null;
        return then(message.finding);
      }
      case "restarted":
      case "stopped":
        return this.#signal(message);
      case "notify":
        return session.show(session.notice(message.code, message.values));
      case "hear":
        return session.show(message.chat);
      case "requeue":
        if (this.#quickMatch && this.#idle && !this.#exit) requeue(session, this.#quickMatch);
        return;
      case "checkAnswers":
        return this.#checkAnswers();
      case "trace":
        return session.context.system.send(session.origin.connection, message);
      case "hangUp":
        return this.#hangUp();
      case "namingEnded":
        return this.#end("drop", session.notice("no_name", { seconds: LIMITS.namingMs / 1000 }));
      case "replaced":
        return this.#signIn.replaced(message);
      case "kick":
        return this.#end("quit", session.notice("kicked", { reason: message.reason }));
      case "checkBan": {
        const banned = whyBanned(session.caller, session.identity?.name);
        return banned ? this.#end("quit", session.error(banned)) : undefined;
      }
      case "signedOff":
        return this.#signedOff(message.saved);
      case "signOffAgain":
        return this.#signOff();
    }
  }

  #accept(command: Command | Rejected): void {
    if (this.#exit) this.#session.answer(command.id, refuse("closing"));
    else if (this.#stash.size === 0 && this.#mayRun(command)) this.#run(command);
    else if (this.#stash.size < MAX_STASHED) this.#stash.push(command);
    else this.#session.answer(command.id, refuse("busy"));
  }

  #run(command: Command | Rejected): void {
    const session = this.#session;
    switch (command.type) {
      case "rejected":
        return session.answer(command.id, command.refusal);
      case "hello":
      case "resume":
      case "login":
        return this.#signIn.run(command);
      case "quit":
        session.answer(command.id, {});
        return this.#end("quit", session.notice("goodbye"));
      case "play":
        if (session.link?.status !== "waiting") this.#quickMatch = command;
        return dispatch(session, command);
      default:
        return dispatch(session, command);
    }
  }

  #fromRoom(message: Extract<RoomOutput, { from: Address }>): void {
    const session = this.#session;
    const { link } = session;
    if (link?.address !== message.from) return;
    if (message.type === "removed") return roomGone(session);
    if (message.type === "answer") {
      const pending = link.answered(message);
      return pending && settle(session, pending, message.outcome);
    }
    const pushed = message.message;
    if (pushed.type === "state") {
      link.note(pushed.state, session.services.catalog.find(pushed.state.game));
    }
    session.show(pushed);
  }

  #signal(signal: Signal): void {
    const session = this.#session;
    if (signal.address === session.origin.connection) {
      session.online = false;
      this.#hangUp();
    } else if (signal.address === LOBBY) {
      if (signal.type === "restarted") session.report();
    } else if (signal.address === session.link?.address) {
      if (signal.type === "restarted" || signal.reason === "moved") reattach(session);
      else roomGone(session);
    }
  }

  #checkAnswers(): void {
    const session = this.#session;
    const { link } = session;
    const overdue = link?.overdue() ?? [];
    for (const pending of overdue) settle(session, pending, refuse("timeout"));
    if (overdue.length > 0 && session.link === link) reattach(session);
  }

  /** What the client sent before it went is still carried out. */
  #hangUp(): void {
    const how = this.#session.origin.forgetful ? "quit" : "drop";
    this.#exit ??= { how, why: null, stage: "answering" };
  }

  /** Ends the connection from this side, so what it has not begun is refused. */
  #end(how: Exit["how"], why: ErrorMessage | Notice): void {
    if (this.#exit && (this.#exit.how === "replaced" || this.#exit.how === how)) return;
    this.#exit = { how, why, stage: "answering" };
    while (this.#stash.size > 0) this.#session.answer(this.#stash.shift()!.id, refuse("closing"));
  }

  #wrapUp(exit: Exit): void {
    const session = this.#session;
    const { context, identity, link } = session;
    if (!identity || exit.how === "replaced") {
      this.#closeConnection();
      return context.stop();
    }
    if (exit.stage === "answering" && exit.how === "quit" && link) {
      exit.stage = "left";
      return leave(session, "leave", () => {});
    }
    if (exit.stage === "answering" || exit.stage === "left") {
      exit.stage = "signingOff";
      return this.#signOff();
    }
    // While its seat is held, the actor stays: it is what the room keeps the seat for.
    if (exit.stage === "done" && (exit.how === "quit" || (link?.seat ?? null) === null)) {
      context.stop();
    }
  }

  #signOff(): void {
    const { context, identity, link, services: { store } } = this.#session;
    const { id: player, generation } = identity!;
    if (link) context.system.send(link.address, { type: "detach", player, generation });
    const saving = this.#exit!.how === "quit"
      ? store.signOut(identity!)
      : store.release(identity!, context.clock.date());
    context.pipe(
      saving.then(() => true, () => false).then((saved) => ({ type: "signedOff", saved })),
    );
  }

  /** The connection closes last, so that a client that connects again finds its name free. */
  #signedOff(saved: boolean): void {
    const exit = this.#exit!;
    this.#closeConnection();
    this.#session.report();
    if (exit.stage !== "signingOff") return;
    if (saved) exit.stage = "done";
    else this.#session.context.setTimer("signOff", SIGN_OFF_RETRY_MS, { type: "signOffAgain" });
  }

  #closeConnection(): void {
    const session = this.#session;
    const { context, origin: { connection } } = session;
    if (session.online) context.system.send(connection, { type: "close", why: this.#exit!.why });
    session.online = false;
    context.unwatch(connection);
  }
}
