import { BUILT_IN_GAMES } from "../../../../games/built_in.ts";
import { Catalog } from "../../../../games/engine/catalog.ts";
import type { Refusal } from "../../../../games/contract/game.ts";
import type { Language } from "../../../../games/contract/strings.ts";
import type { ServerMessage } from "../../../../protocol/messages.ts";
import type { Command } from "../../../../protocol/requests.ts";
import type { Chunk, Codec, Wire } from "../../../../actors/connection/codec.ts";
import { text } from "../../../../server/transports/text/mod.ts";
import { FakeClock } from "../../../support/fake_clock.ts";
import { Emulator } from "./emulator.ts";

export function hex(pairs: string) {
  return Uint8Array.fromHex(pairs.replaceAll(" ", ""));
}

/** The text codec with a test in the place of the actors. */
export class FakeWire implements Wire {
  readonly remote = "127.0.0.1";
  readonly clock = new FakeClock();
  readonly codec: Codec;
  readonly terminal: Emulator;
  language: Language = "en";
  /** Every command so far, without its id. */
  readonly commands: Record<string, unknown>[] = [];
  readonly frames: string[] = [];
  /** How many more frames the rate limit lets through. */
  allowance = Infinity;
  /** While true, commands wait for `answer`. */
  holding = false;
  /** The state that `look` is answered with. */
  state: unknown;
  finished = false;
  failure: Refusal | undefined;
  #unanswered: Command[] = [];
  #timers = new Map<string, () => void>();

  constructor(kind: Emulator["kind"] = "raw", readonly catalog = new Catalog(BUILT_IN_GAMES)) {
    this.terminal = new Emulator(kind);
    this.codec = text.createCodec(this);
    this.codec.opened!();
    this.settle();
  }

  /** A connection that has a name, and has forgotten how it came by it. */
  static named(kind?: Emulator["kind"], catalog?: Catalog) {
    const wire = new FakeWire(kind, catalog);
    wire.send("Ana\r\n");
    wire.commands.length = wire.frames.length = 0;
    return wire;
  }

  /** Sends a packet, and returns the text that it brought about. */
  send(packet: string | Uint8Array) {
    this.terminal.take();
    this.codec.read(typeof packet === "string" ? new TextEncoder().encode(packet) : packet);
    this.settle();
    return this.terminal.take();
  }

  push(message: unknown) {
    this.terminal.take();
    this.codec.show(message as ServerMessage);
    this.settle();
    return this.terminal.take();
  }

  /** Answers the oldest command. */
  answer(fields: object = {}) {
    const command = this.#unanswered.shift()!;
    if (command.type === "lang") this.language = command.lang;
    const usual = {
      name: "Ana",
      token: "t0ken",
      items: [],
      lines: [],
      next: null,
      state: this.state,
    };
    this.codec.show({ type: "ok", id: command.id, ...usual, ...fields } as ServerMessage);
  }

  /** Lets both sides answer each other until neither has more to say. */
  settle() {
    for (let rounds = 0; rounds < 10_000; rounds++) {
      const replies = this.terminal.replies.splice(0);
      if (replies.length > 0) this.codec.read(Uint8Array.from(replies));
      else if (!this.holding && this.#unanswered.length > 0) this.answer();
      else return;
    }
    throw new Error("The two sides never fell silent");
  }

  wait(ms: number) {
    for (let waited = 0; waited < ms; waited += 10) {
      this.clock.jump(10);
      this.settle();
    }
  }

  now() {
    return this.clock.now();
  }

  admit(frame: string) {
    this.frames.push(frame);
    return this.allowance-- > 0;
  }

  holdInput() {}

  submit(command: Parameters<Wire["submit"]>[0]) {
    const { id: _id, ...fields } = JSON.parse(JSON.stringify(command));
    this.commands.push(fields);
    this.#unanswered.push(command as Command);
  }

  write(chunk: Chunk) {
    this.terminal.receive(typeof chunk === "string" ? new TextEncoder().encode(chunk) : chunk);
  }

  setTimer(key: string, delayMs: number, task: () => void) {
    this.cancelTimer(key);
    this.#timers.set(key, this.clock.after(delayMs, task));
  }

  cancelTimer(key: string) {
    this.#timers.get(key)?.();
  }

  finish() {
    this.finished = true;
  }

  fail(refusal: Refusal) {
    this.failure = refusal;
    this.codec.farewell({ type: "error", code: refusal.refused, message: "Closed." });
  }
}
