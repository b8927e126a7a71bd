import { getLogger } from "@logtape/logtape";
import type { ConnectionOutput, PlayerMessage, Traced } from "../player/messages.ts";
import { playerActor } from "../player/player_actor.ts";
import type { Actor, Address, Context, Route, Signal } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import { TokenBucket } from "../runtime/token_bucket.ts";
import type { Catalog } from "../../games/engine/catalog.ts";
import { type Refusal, refuse } from "../../games/contract/game.ts";
import type { Language } from "../../games/contract/strings.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { ErrorMessage, Notice } from "../../protocol/messages.ts";
import type { Rejected } from "../../protocol/parse_request.ts";
import type { Command } from "../../protocol/requests.ts";
import {
  errorMessage,
  type NoticeCode,
  noticeMessage,
  translatorFor,
} from "../../protocol/strings.ts";
import type { Chunk, Codec, Transport, Wire } from "./codec.ts";
import type { Flusher } from "./flusher.ts";
import { redact } from "./redact.ts";
import type { Socket, SocketReader } from "./socket.ts";

const log = getLogger(["parlor", "connection"]);

const BURST_SECONDS = 4;
/** Each command over the limit holds back the next read this long, so that a flood costs little. */
const PENALTY_MS = 2;
/** After so many, a client is taken to flood on purpose, and each counts ten times. */
const FORGIVEN_REFUSALS = 1000;

export type ConnectionMessage =
  | ConnectionOutput
  | Signal
  /** Only ever from itself, so the closure stays on this node. */
  | { readonly type: "timer"; readonly task: () => void };

export interface ConnectionSetup {
  readonly services: Services;
  readonly socket: Socket;
  readonly flusher: Flusher;
  readonly transport: Transport;
  /** Commands a second; 0 is no limit. */
  readonly rateLimit: number;
  /** Why it is not let in. It then gets no player, only a farewell. */
  readonly refusal: Refusal | null;
  onClosed(): void;
}

/**
 * Runs a codec on a socket, for a player actor. It is where the actors end: what they send comes
 * through its mailbox, while the socket calls in directly, which is safe since it never awaits.
 */
export class Connection implements Actor<ConnectionMessage>, Wire, SocketReader {
  language: Language = "en";
  readonly #context: Context<ConnectionMessage>;
  readonly #setup: ConnectionSetup;
  readonly #player: Address<PlayerMessage>;
  #toPlayer: Route<PlayerMessage>;
  readonly #socket: Socket;
  readonly #flusher: Flusher;
  readonly #codec: Codec;
  readonly #allowance: TokenBucket | null;
  #unwritten: Chunk[] | null = null;
  /** Stands for "one full state", which the limit on unsent output comes on top of. */
  #longestChunk = 0;
  #penaltyMs = 0;
  #refusals = 0;
  #tracer: Address<Traced> | null = null;
  #closing = false;

  constructor(context: Context<ConnectionMessage>, setup: ConnectionSetup) {
    const { rateLimit, transport } = setup;
    this.#context = context;
    this.#setup = setup;
    this.#player = context.system.freshAddress("player");
    this.#toPlayer = context.system.route(this.#player);
    this.#socket = setup.socket;
    this.#flusher = setup.flusher;
    this.#allowance = rateLimit > 0 ? new TokenBucket(rateLimit * BURST_SECONDS, rateLimit) : null;
    this.#codec = transport.createCodec(this);
  }

  get remote(): string {
    return this.#socket.remote;
  }

  get catalog(): Catalog {
    return this.#setup.services.catalog;
  }

  started(): void {
    const { services, socket, transport: { name, forgetful = false }, refusal } = this.#setup;
    const { system, self: connection } = this.#context;
    socket.start(this);
    if (refusal) return this.#close(this.#error(refusal));
    const origin = { connection, transport: name, remote: socket.remote, forgetful };
    system.spawn(this.#player, playerActor(services, origin));
    this.#toPlayer = system.route(this.#player);
    this.#context.watch(this.#player);
    this.#codec.opened?.();
  }

  receive(message: ConnectionMessage): void {
    switch (message.type) {
      case "language":
        this.language = message.lang;
        return;
      case "timer":
        return message.task();
      case "trace":
        this.#tracer = message.to;
        return this.#context.watch(message.to);
      case "close":
        return this.#close(message.why);
      case "stopped":
        if (message.address === this.#player) this.dismiss("fault");
        else if (message.address === this.#tracer) this.#tracer = null;
        return;
      case "restarted":
        return;
      default:
        this.#codec.show(message);
    }
  }

  failed(): void {
    this.dismiss("fault");
  }

  stopped(): void {
    this.flush();
    this.#closing = true;
    this.#socket.end();
    this.#setup.onClosed();
  }

  read(bytes: Uint8Array): void {
    if (this.#closing) return;
    try {
      this.#codec.read(bytes);
    } catch (error) {
      return this.#codecFailed(error);
    }
    if (this.#penaltyMs === 0) return;
    const socket = this.#socket;
    socket.pause();
    this.setTimer("penalty", this.#penaltyMs, () => socket.resume());
    this.#penaltyMs = 0;
  }

  ended(): void {
    if (this.#closing) return;
    try {
      if (this.#codec.ended) this.#codec.ended();
      else this.finish();
    } catch (error) {
      this.#codecFailed(error);
    }
  }

  closed(): void {
    this.#closing = true;
    this.#context.stop();
  }

  now(): number {
    return this.#context.clock.now();
  }

  admit(frame: string): boolean {
    if (this.#tracer) this.#trace("in", frame);
    if (!this.#allowance || this.#allowance.take(this.now())) return true;
    this.#penalize();
    return false;
  }

  submit(command: Command | Rejected): void {
    if (this.#closing) return;
    if (this.#toPlayer.offer({ type: "command", command })) return;
    this.#penalize();
    this.#setup.services.meter.refused("busy");
    const busy = errorMessage(refuse("busy"), translatorFor(this.language), command.id);
    this.#context.system.send(this.#context.self, busy);
  }

  write(chunk: Chunk): void {
    if (this.#closing) return;
    if (this.#tracer) this.#trace("out", chunk);
    if (chunk.length > this.#longestChunk) this.#longestChunk = chunk.length;
    if (this.#unwritten) return void this.#unwritten.push(chunk);
    this.#unwritten = [chunk];
    this.#flusher.add(this);
  }

  setTimer(key: string, delayMs: number, task: () => void): void {
    this.#context.setTimer(key, delayMs, { type: "timer", task });
  }

  cancelTimer(key: string): void {
    this.#context.cancelTimer(key);
  }

  finish(): void {
    this.#toPlayer.send({ type: "hangUp" });
  }

  fail(refusal: Refusal): void {
    if (this.#closing) return;
    this.#noteDrop(
      refusal.why ?? refusal.refused,
      errorMessage(refusal, translatorFor("en")).message,
    );
    this.#close(this.#error(refusal));
  }

  dismiss(code: NoticeCode): void {
    this.#close(noticeMessage(code, translatorFor(this.language)));
  }

  flush(): void {
    const socket = this.#socket;
    const chunks = this.#unwritten;
    if (!chunks) return;
    this.#unwritten = null;
    // Only what earlier turns left behind counts: a healthy client may get any amount in one turn.
    if (socket.unsentBytes <= LIMITS.unsentBytes + this.#longestChunk) return socket.write(chunks);
    this.#noteDrop("not_reading", "It does not read what it is sent.");
    socket.destroy();
    this.closed();
  }

  #close(why: ErrorMessage | Notice | null): void {
    if (this.#closing) return;
    try {
      this.#codec.farewell(why);
    } catch (error) {
      log.error("A codec threw on its farewell: {error}", { error, stack: true });
    }
    this.closed();
  }

  #penalize(): void {
    this.#penaltyMs += ++this.#refusals > FORGIVEN_REFUSALS ? 10 * PENALTY_MS : PENALTY_MS;
  }

  #codecFailed(error: unknown): void {
    log.error("The {name} codec threw: {error}", {
      name: this.#setup.transport.name,
      error,
      stack: true,
    });
    this.dismiss("fault");
  }

  #noteDrop(reason: string, words: string): void {
    const { services, transport: { name } } = this.#setup;
    services.meter.droppedClient(reason);
    log.info("Dropped a {name} client at {remote}: {words}", { name, remote: this.remote, words });
  }

  #trace(direction: Traced["direction"], chunk: Chunk): void {
    const text = redact(typeof chunk === "string" ? chunk : new TextDecoder().decode(chunk));
    const { system, clock, self: from } = this.#context;
    const line = { from, direction, text: text.slice(0, LIMITS.lineBytes), date: clock.date() };
    system.offer(this.#tracer!, { type: "traced", ...line });
  }

  #error(refusal: Refusal): ErrorMessage {
    return errorMessage(refusal, translatorFor(this.language));
  }
}
