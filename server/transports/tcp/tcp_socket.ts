import { Buffer } from "node:buffer";
import type { Duplex } from "node:stream";
import type { Chunk } from "../../../actors/connection/codec.ts";
import { isShared, type Socket, type SocketReader } from "../../../actors/connection/socket.ts";
import type { ActorSystem } from "../../../actors/runtime/mod.ts";
import { DirectIo, type Shortcut } from "../../deno_workarounds/direct_io.ts";

/** The most input that is handled at a time. */
export const SLICE_BYTES = 1024;

/** Where longer input waits its turn. Its socket is paused meanwhile, so the sockets are its bound. */
export type Backlog = Pick<ActorSystem, "inBackground">;

/** How long a closing connection has to take its last words. */
const LINGER_MS = 2000;

/** A stream names its socket, so that all share their listeners and need no closures. */
const OWNER = Symbol("owner");
type Owned = Duplex & { readonly [OWNER]: TcpSocket };

function joined(chunks: readonly Chunk[]): Chunk {
  let text = "";
  for (const chunk of chunks) {
    if (typeof chunk !== "string") return Buffer.concat(chunks.map((chunk) => Buffer.from(chunk)));
    text += chunk;
  }
  return text;
}

/** A TCP or TLS connection. */
export class TcpSocket implements Socket, Shortcut {
  readonly #io: DirectIo;
  #reader: SocketReader | null = null;
  /** What was read and not yet handled. The stream is paused while there is any. */
  #unhandled: Uint8Array | null = null;
  #paused = true;
  /** It has a place in the backlog. */
  #waiting = false;
  #endUntold = false;
  /** Set once the socket is ending. */
  #linger: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly stream: Duplex,
    readonly remote: string,
    private readonly backlog: Backlog,
  ) {
    Object.assign(stream, { [OWNER]: this }).pause()
      .on("data", TcpSocket.#onData)
      .on("end", TcpSocket.#onEnd)
      .on("close", TcpSocket.#onClose)
      .on("error", ignore);
    this.#io = new DirectIo(stream, this);
  }

  static #onData(this: Owned, bytes: Uint8Array): void {
    this[OWNER].#handle(bytes);
  }

  static #onEnd(this: Owned): void {
    this[OWNER].#endUntold = true;
    this[OWNER].#carryOn();
  }

  static #onClose(this: Owned): void {
    clearTimeout(this[OWNER].#linger);
    this[OWNER].#reader?.closed();
  }

  get unsentBytes(): number {
    return this.#io.unsentBytes;
  }

  start(reader: SocketReader): void {
    this.#reader = reader;
    if (this.stream.closed) reader.closed();
    else this.resume();
  }

  pause(): void {
    this.#paused = true;
    this.stream.pause();
  }

  resume(): void {
    this.#paused = false;
    this.#carryOn();
  }

  write(chunks: readonly Chunk[]): void {
    if (this.#linger !== undefined) return;
    if (chunks.some(isShared)) { for (const chunk of chunks) this.#send(chunk); }
    else this.#send(joined(chunks));
  }

  end(): void {
    if (this.stream.destroyed || this.#linger !== undefined) return;
    this.#linger = setTimeout(() => this.destroy(), LINGER_MS);
    // Closing with input unread would reset the connection, and lose the client our last words.
    this.stream.end();
    this.resume();
  }

  destroy(): void {
    this.stream.destroy();
  }

  take(bytes: Uint8Array): boolean {
    if (bytes.length > SLICE_BYTES || this.#paused || this.#unhandled) return false;
    this.#reader?.read(bytes);
    return true;
  }

  #send(data: Chunk): void {
    if (typeof data === "string") this.#io.writeText(data, "utf8");
    else this.#io.write(data);
  }

  #handle(bytes: Uint8Array): void {
    if (bytes.length <= SLICE_BYTES) return this.#reader?.read(bytes);
    this.stream.pause();
    this.#unhandled = bytes;
    this.#carryOn();
  }

  /** Takes up reading where it was left. */
  #carryOn(): void {
    if (this.#paused || this.#waiting || this.stream.destroyed) return;
    if (!this.#unhandled && !this.#endUntold) return void this.stream.resume();
    this.#waiting = true;
    this.backlog.inBackground("input", () => {
      this.#waiting = false;
      if (!this.#paused && !this.stream.destroyed) this.#handleSlice();
    });
  }

  #handleSlice(): void {
    const bytes = this.#unhandled;
    if (!bytes) {
      this.#endUntold = false;
      return this.#reader?.ended();
    }
    this.#unhandled = bytes.length > SLICE_BYTES ? bytes.subarray(SLICE_BYTES) : null;
    this.#reader?.read(bytes.subarray(0, SLICE_BYTES));
    this.#carryOn();
  }
}

/** An error closes the stream, and the close is what counts. */
function ignore(): void {}
