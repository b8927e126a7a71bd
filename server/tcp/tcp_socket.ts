import { Buffer } from "node:buffer";
import type { Duplex } from "node:stream";
import { setImmediate } from "node:timers";
import type { Chunk } from "../codec.ts";
import type { Socket, SocketReader } from "../socket.ts";

/** The most that one connection gets handled in a turn of the event loop, however much it sent. */
const BYTES_PER_TURN = 2048;
/** How long a closing connection has to take its last words. */
const LINGER_MS = 2000;

function joined(chunks: readonly Chunk[]): Chunk {
  if (chunks.length === 1) return chunks[0];
  if (chunks.every((chunk) => typeof chunk === "string")) return chunks.join("");
  return Buffer.concat(
    chunks.map((chunk) => typeof chunk === "string" ? Buffer.from(chunk) : chunk),
  );
}

/** A TCP or TLS connection. */
export class TcpSocket implements Socket {
  readonly remote: string;
  readonly #stream: Duplex;
  #reader: SocketReader | null = null;
  /** What was read and not yet handled. The stream is paused while there is any. */
  #unhandled: Uint8Array | null = null;
  #paused = true;
  #endUntold = false;
  /** Set once the socket is ending. */
  #linger: ReturnType<typeof setTimeout> | undefined;

  constructor(stream: Duplex, remote: string) {
    this.#stream = stream;
    this.remote = remote;
    stream.pause()
      .on("data", (bytes: Uint8Array) => this.#handle(bytes))
      .on("end", () => {
        this.#endUntold = true;
        this.#carryOn();
      })
      .on("close", () => {
        clearTimeout(this.#linger);
        this.#reader?.closed();
      })
      .on("error", ignore);
  }

  get unsentBytes(): number {
    return this.#stream.writableLength;
  }

  start(reader: SocketReader): void {
    this.#reader = reader;
    if (this.#stream.closed) reader.closed();
    else this.resume();
  }

  pause(): void {
    this.#paused = true;
    this.#stream.pause();
  }

  resume(): void {
    this.#paused = false;
    setImmediate(() => this.#carryOn());
  }

  write(chunks: readonly Chunk[]): void {
    if (this.#stream.writable) this.#stream.write(joined(chunks));
  }

  end(): void {
    if (this.#stream.destroyed || this.#linger !== undefined) return;
    this.#linger = setTimeout(() => this.destroy(), LINGER_MS);
    // Closing with input unread would reset the connection, and lose the client our last words.
    this.#stream.end();
    this.resume();
  }

  destroy(): void {
    this.#stream.destroy();
  }

  #handle(bytes: Uint8Array): void {
    if (bytes.length <= BYTES_PER_TURN) return this.#reader?.read(bytes);
    this.#stream.pause();
    this.#unhandled = bytes.subarray(BYTES_PER_TURN);
    this.#reader?.read(bytes.subarray(0, BYTES_PER_TURN));
    setImmediate(() => this.#carryOn());
  }

  /** Takes up reading where it was left. */
  #carryOn(): void {
    if (this.#paused || this.#stream.destroyed) return;
    const unhandled = this.#unhandled;
    this.#unhandled = null;
    if (unhandled) this.#handle(unhandled);
    if (this.#paused || this.#unhandled) return;
    if (!this.#endUntold) return void this.#stream.resume();
    this.#endUntold = false;
    this.#reader?.ended();
  }
}

/** An error closes the stream, and the close is what counts. */
function ignore(): void {}
