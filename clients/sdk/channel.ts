import type { ServerMessage } from "../../protocol/messages.ts";
import type { Connector, Link } from "./link.ts";
import type { Timers } from "./types.ts";

const HANDSHAKE_MS = 5000;
const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 5000;

/** The id of the channel's own pings. A client's requests have numbers. */
const PING_ID = "~";
const PING = JSON.stringify({ type: "ping", id: PING_ID });

export type Failure = "unreachable" | "silent" | "lost" | "not_parlor" | "origin_refused";

export interface ChannelHandlers {
  /** A Parlor server has answered on a new link. */
  up(): void;
  message(message: ServerMessage): void;
  /** The link is gone. Nothing more happens until `open` or `retry`. */
  down(failure: Failure): void;
}

/** One link at a time to a server, with proof that it is alive and speaks the protocol. */
export class Channel {
  #link: Link | null = null;
  #phase: "dialing" | "greeting" | "up" = "dialing";
  #quietBeats = 0;
  #cancelTimer = (): void => {};

  constructor(
    private readonly url: URL,
    private readonly options: { connector: Connector; clock: Timers; heartbeatMs: number },
    private readonly handlers: ChannelHandlers,
  ) {}

  open(): void {
    this.close();
    this.#phase = "dialing";
    this.#after(
      HANDSHAKE_MS,
      () => this.#fail(this.#phase === "dialing" ? "unreachable" : "silent"),
    );
    this.#link = this.options.connector(this.url, {
      opened: () => {
        this.#phase = "greeting";
        this.send(PING);
      },
      message: (text) => this.#read(text),
      closed: (why) => this.#fail(why ?? (this.#phase === "up" ? "lost" : "unreachable")),
    });
  }

  /** Opens again after a delay, which is returned. Jitter spreads a crowd that lost one server. */
  retry(attempt: number): number {
    const ceilingMs = Math.min(LONGEST_DELAY_MS, FIRST_DELAY_MS * 2 ** (attempt - 1));
    const delayMs = Math.round(ceilingMs * (0.5 + Math.random() / 2));
    this.close();
    this.#after(delayMs, () => this.open());
    return delayMs;
  }

  send(text: string): void {
    this.#link?.send(text);
  }

  close(): void {
    this.#cancelTimer();
    this.#link?.close();
    this.#link = null;
  }

  #read(text: string): void {
    const message = parse(text);
    if (!message) return this.#fail("not_parlor");
    this.#quietBeats = 0;
    if (!("id" in message) || message.id !== PING_ID) return this.handlers.message(message);
    // A program that echoes would send the ping itself back.
    if (message.type !== "ok" && message.type !== "error") return this.#fail("not_parlor");
    if (this.#phase === "up") return;
    this.#phase = "up";
    this.#beat();
    this.handlers.up();
  }

  /** Beats are counted, not timed, so that a laptop that slept asks before it gives up. */
  #beat(): void {
    this.#after(this.options.heartbeatMs, () => {
      if (++this.#quietBeats > 2) return this.#fail("lost");
      if (this.#quietBeats === 2) this.send(PING);
      this.#beat();
    });
  }

  #after(delayMs: number, task: () => void): void {
    this.#cancelTimer();
    this.#cancelTimer = this.options.clock.after(delayMs, task);
  }

  #fail(failure: Failure): void {
    this.close();
    this.handlers.down(failure);
  }
}

function parse(text: string): ServerMessage | null {
  try {
    const message = JSON.parse(text);
    return typeof message.type === "string" ? message : null;
  } catch {
    return null;
  }
}
