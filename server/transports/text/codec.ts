import type { Codec, Wire } from "../../../actors/connection/codec.ts";
import type { Refusal } from "../../../games/contract/game.ts";
import { LANGUAGE_INFO } from "../../../languages/all/mod.ts";
import { invitationsOf, learn, readBySight } from "../../../protocol/known.ts";
import type { ErrorMessage, Notice, ServerMessage } from "../../../protocol/messages.ts";
import { entryLine } from "../../../terminal/tournaments.ts";
import { chatLines } from "./chat.ts";
import { adoptLocale } from "./commands/settings.ts";
import { SeenNames, wordsAfter } from "./completion.ts";
import type { Device, DeviceListener } from "./device/device.ts";
import { type Listener, Terminal } from "./device/terminal.ts";
import type { Dialogue } from "./dialogue.ts";
import { interpret, redact } from "./interpret.ts";
import { newsLines, seatLines } from "./news.ts";
import { Session } from "./session.ts";

/** A second Ctrl-C within this time hangs up. */
const HANG_UP_MS = 3000;

function otherLanguages(): string {
  return Object.entries(LANGUAGE_INFO).slice(1)
    .map(([code, { name }]) => `${name}: lang ${code}`).join("    ");
}

/** Where a text codec's client is. */
export interface Origin {
  device(listener: DeviceListener): Device;
  /** The client's own, such as `zh_CN.GBK`. */
  readonly locale?: string;
  /** A dialogue in place of the question for a name, for a client that has given one already. */
  arrive?(session: Session): Dialogue;
}

/** Joins a terminal's input to the commands, and the server's messages to the terminal. */
export class TextCodec implements Codec, Listener {
  readonly #session: Session;
  #seen: SeenNames | null = null;
  #interruptedAt = -Infinity;

  constructor(wire: Wire, private readonly origin: Origin) {
    const terminal = new Terminal(wire, this, origin.device);
    this.#session = new Session(wire, terminal, { interpret, redact });
  }

  opened(): void {
    this.#session.terminal.device.open();
    this.#session.runner.offer("arrive", this.#greet());
  }

  *#greet(): Dialogue {
    const session = this.#session;
    yield* adoptLocale(session, this.origin.locale ?? "");
    session.terminal.print(session.t("welcome"), otherLanguages());
    if (this.origin.arrive) yield* this.origin.arrive(session);
    else session.askName();
  }

  read(bytes: Uint8Array): void {
    this.#session.terminal.read(bytes);
  }

  ended(): void {
    this.#session.terminal.flush();
    this.endOfInput();
  }

  show(message: ServerMessage): void {
    const session = this.#session;
    const { terminal, room, runner, wire } = session;
    if (terminal.device.sendsKeys && message.type !== "update") {
      (this.#seen ??= new SeenNames()).note(message);
    }
    const before = session.known;
    const { asked } = runner;
    session.known = learn(before, message, { now: wire.now(), asked, patch: room.game?.patch });
    if (message.type !== "update" && session.known.room !== before.room) room.restage();
    switch (message.type) {
      case "state":
        return room.onState(before);
      case "update":
        return session.known === before ? undefined : room.onUpdate(before.room!, message);
      case "chat":
        return terminal.printLines(chatLines(session, message));
      case "result":
      case "invitation":
      case "whisper":
      case "notice":
        // The room in view has told of its own result, and the entry tells more of a match that is due.
        if (message.type === "result" && message.match === room.state?.match) return;
        if (message.type === "notice" && message.code === "match_due") return;
        return terminal.printLines(newsLines(session, message));
      case "entry": {
        if ("gone" in message) return;
        const words = room.warning([message]) ?? entryLine(message, session.language);
        return terminal.print(session.paint("yellow", words));
      }
      case "seat":
        return terminal.print(...seatLines(session, before, message));
      case "read": {
        const lapsed = invitationsOf(before).find(({ item }) => item === message.item);
        const answered = asked?.type === "join" || asked?.type === "decline";
        if (!lapsed || answered || lapsed.room === room.state?.room) return;
        return session.tell("news.lapsed", { name: lapsed.from });
      }
      case "account":
        // The device that asked for this has an answer of its own.
        if (asked?.type.endsWith("register")) return;
        return session.tell(message.registered ? "registered" : "unregistered");
      case "ok":
      case "error":
        if (!runner.answer(message) && message.type === "error") session.report(message);
    }
  }

  farewell(why: ErrorMessage | Notice | null): void {
    this.#session.runner.stop();
    this.#session.terminal.close();
    if (why) this.#session.terminal.print(why.message);
  }

  line(line: string | Refusal): void {
    this.#interruptedAt = -Infinity;
    this.#session.seen = readBySight(this.#session.known);
    this.#session.runner.enqueue(line);
  }

  interrupt(): void {
    const session = this.#session;
    const now = session.wire.now();
    if (session.runner.cancel()) session.tell("cancelled");
    else if (now - this.#interruptedAt < HANG_UP_MS) this.endOfInput();
    else {
      this.#interruptedAt = now;
      session.tell("interrupt");
    }
  }

  endOfInput(): void {
    this.#session.runner.end();
  }

  recoded(): void {
    const session = this.#session;
    if (session.known.identity || session.terminal.secret) return;
    session.terminal.print(otherLanguages());
    session.askName();
  }

  asked(): void {
    this.#session.tell("still_here");
  }

  words(before: string): readonly string[] {
    return wordsAfter(this.#session, this.#seen ??= new SeenNames(), before);
  }

  isSecret(line: string): boolean {
    return redact(this.#session, line) !== line;
  }
}
