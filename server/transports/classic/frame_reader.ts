import { Buffer } from "node:buffer";
import { type Refusal, refuse } from "../../../protocol/errors.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import type { Wire } from "../../../actors/connection/codec.ts";

/** How long a client has for what it sends by itself: a handshake, or the rest of a frame. */
export const PROMPT_MS = 30_000;
const MAX_WAITING_FRAMES = 256;
const RATE_RETRY_MS = 50;

export const GARBAGE: Refusal = refuse("bad_request", "bad_frame");
export const OVERSIZED: Refusal = refuse("too_long", "long_frame", { limit: LIMITS.lineBytes });

export function silentFor(ms: number): Refusal {
  return refuse("timeout", "silent", { seconds: ms / 1000 });
}

/** What the start of a stream holds. */
export type Cut =
  /** A frame, or with null only filler, and how many bytes it took. */
  | { readonly frame: string | null; readonly length: number }
  /** A frame that more bytes could still change. It stands if none come for this long. */
  | { readonly settlesInMs: number }
  | Refusal
  /** No whole frame yet. */
  | null;

/** A wire's framing. `settled` says that the client has paused or ended after these bytes. */
export type Framing = (bytes: Buffer, settled: boolean) => Cut;

export interface FrameSink {
  frame(frame: string): void;
  /** The client has ended, and all its frames have been passed on. */
  drained(): void;
}

/**
 * Cuts a stream into frames and passes them on in order. A frame over the rate limit waits, since
 * no classic client can be told to send it again.
 */
export class FrameReader {
  readonly #waiting: string[] = [];
  #rest: Buffer = Buffer.alloc(0);
  #paused = false;
  #ended = false;
  #stopped = false;

  constructor(
    private readonly wire: Wire,
    private readonly framing: Framing,
    private readonly sink: FrameSink,
  ) {}

  push(bytes: Uint8Array): void {
    if (this.#stopped) return;
    if (this.#rest.length === 0) this.#awaitRest();
    this.#rest = Buffer.concat([this.#rest, bytes]);
    this.#cut(false);
  }

  end(): void {
    this.#cut(true);
    this.#ended = true;
    this.#pass();
  }

  /** Frames wait until `resume`. */
  pause(): void {
    this.#paused = true;
  }

  resume(): void {
    this.#paused = false;
    this.#pass();
  }

  /** Nothing more is read or passed on. */
  stop(): void {
    this.#stopped = true;
    this.wire.cancelTimer("unfinished");
  }

  #cut(settled: boolean): void {
    const { wire } = this;
    wire.cancelTimer("settle");
    while (this.#rest.length > 0 && !this.#stopped) {
      const cut = this.framing(this.#rest, settled);
      if (cut === null) return;
      if ("refused" in cut) return wire.fail(cut);
      if ("settlesInMs" in cut) {
        return wire.setTimer("settle", cut.settlesInMs, () => this.#cut(true));
      }
      this.#rest = this.#rest.subarray(cut.length);
      if (this.#rest.length > 0) this.#awaitRest();
      else wire.cancelTimer("unfinished");
      if (cut.frame === null) continue;
      if (this.#waiting.push(cut.frame) > MAX_WAITING_FRAMES) {
        return wire.fail(refuse("rate_limited"));
      }
      this.#pass();
    }
  }

  #awaitRest(): void {
    this.wire.setTimer("unfinished", PROMPT_MS, () => this.wire.fail(silentFor(PROMPT_MS)));
  }

  #pass(): void {
    while (!this.#paused && !this.#stopped) {
      if (this.#waiting.length === 0) return this.#ended ? this.sink.drained() : undefined;
      if (!this.wire.admit(this.#waiting[0])) {
        return this.wire.setTimer("rate", RATE_RETRY_MS, () => this.#pass());
      }
      this.sink.frame(this.#waiting.shift()!);
    }
  }
}
