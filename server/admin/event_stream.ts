import type { Clock } from "../../actors/runtime/mod.ts";
import type { Meter } from "../../actors/services.ts";
import { ApiError, explained } from "./errors.ts";

export const MOST_STREAMS = 64;
/** What may wait for a reader, beyond what the network holds. */
export const MOST_UNSENT_BYTES = 2 ** 20;
/** Keeps proxies from closing a quiet stream. One that takes nothing for so long is dropped. */
export const BEAT_MS = 15_000;
const RECONNECT_MS = 1000;

const encoder = new TextEncoder();

/** One response of server-sent events. */
export class EventStream {
  readonly response: Response;
  readonly #cleanups: (() => void)[] = [];
  #controller!: ReadableStreamDefaultController<Uint8Array>;
  /** Kept here and not in the stream, which could not let go of it when it is dropped. */
  #unsent: Uint8Array[] = [];
  #unsentBytes = 0;
  /** The reader waits for more. */
  #wanted = false;
  #takenSinceBeat = true;
  #cancelBeat = (): void => {};
  #open = true;

  constructor(private readonly clock: Clock, private readonly onStalled: () => void) {
    const body = new ReadableStream<Uint8Array>({
      start: (controller) => void (this.#controller = controller),
      pull: () => {
        this.#wanted = true;
        this.#flush();
      },
      cancel: () => this.#end(),
    }, { highWaterMark: 0 });
    this.response = new Response(body, {
      headers: { "Content-Type": "text/event-stream", "X-Accel-Buffering": "no" },
    });
    this.#beat(`retry: ${RECONNECT_MS}`);
  }

  send(event: string, data: unknown): void {
    this.#write(`event: ${event}\ndata: ${JSON.stringify(data)}`);
  }

  onClose(cleanup: () => void): void {
    if (this.#open) this.#cleanups.push(cleanup);
    else cleanup();
  }

  /** Ends it after what has been sent. */
  close(): void {
    if (!this.#open) return;
    for (const chunk of this.#unsent) this.#controller.enqueue(chunk);
    this.#controller.close();
    this.#end();
  }

  #write(block: string): void {
    if (!this.#open) return;
    if (this.#unsentBytes > MOST_UNSENT_BYTES) return this.#drop();
    const chunk = encoder.encode(`${block}\n\n`);
    this.#unsent.push(chunk);
    this.#unsentBytes += chunk.length;
    this.#flush();
  }

  #flush(): void {
    if (!this.#wanted || this.#unsent.length === 0) return;
    const chunk = this.#unsent.shift()!;
    this.#unsentBytes -= chunk.length;
    this.#wanted = false;
    this.#takenSinceBeat = true;
    this.#controller.enqueue(chunk);
  }

  #beat(block = ":"): void {
    if (!this.#takenSinceBeat) return this.#drop();
    this.#takenSinceBeat = false;
    this.#cancelBeat = this.clock.after(BEAT_MS, () => this.#beat());
    this.#write(block);
  }

  #drop(): void {
    this.#unsent = [];
    this.onStalled();
    this.close();
  }

  #end(): void {
    this.#open = false;
    this.#unsent = [];
    this.#cancelBeat();
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
  }
}

/** The streams that are open. */
export class EventStreams {
  /** With the session of each, if a browser opened it. */
  readonly #open = new Map<EventStream, string | undefined>();

  constructor(private readonly clock: Clock, private readonly meter: Meter) {}

  open(session?: string): EventStream {
    if (this.#open.size >= MOST_STREAMS) {
      const message = `${MOST_STREAMS} event streams are open, which is the limit.`;
      throw new ApiError(429, "too_many_streams", message);
    }
    const stream = new EventStream(this.clock, () => this.meter.droppedClient("stalled_stream"));
    this.#open.set(stream, session);
    stream.onClose(() => this.#open.delete(stream));
    return stream;
  }

  closeSession(ended: string): void {
    for (const [stream, session] of this.#open) if (session === ended) stream.close();
  }

  closeAll(): void {
    for (const stream of this.#open.keys()) stream.close();
  }
}

/** Runs `task` now, and again a pause after each time that it is done, until told to stop. */
export function repeat(clock: Clock, pauseMs: number, task: () => Promise<void>): () => void {
  let stopped = false;
  let cancel = (): void => {};
  async function run(): Promise<void> {
    // Whoever did not answer is asked again. No request waits for this, so a bug is logged.
    await task().catch(explained);
    if (!stopped) cancel = clock.after(pauseMs, run);
  }
  run();
  return () => {
    stopped = true;
    cancel();
  };
}
