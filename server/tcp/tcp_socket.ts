import { Buffer } from "node:buffer";
import { setImmediate } from "node:timers";
import type { Chunk } from "../codec.ts";
import type { Socket, SocketReader } from "../socket.ts";

/** Every connection holds one while it waits, so it is small. */
const READ_BUFFER_BYTES = 1024;
/** How long a closing connection has to take its last words. */
const LINGER_MS = 2000;

let turn: Promise<void> | null = null;

/** A plain read loop would starve other connections, so each waits for this between its reads. */
function nextTurn(): Promise<void> {
  return turn ??= new Promise((resolve) =>
    setImmediate(() => {
      turn = null;
      resolve();
    })
  );
}

function toBytes(chunks: readonly Chunk[]): Uint8Array {
  if (chunks.every((chunk) => typeof chunk === "string")) return Buffer.from(chunks.join(""));
  return Buffer.concat(
    chunks.map((chunk) => typeof chunk === "string" ? Buffer.from(chunk) : chunk),
  );
}

/** A TCP or TLS connection. It has one reader and one writer, whoever sends. */
export class TcpSocket implements Socket {
  readonly remote: string;
  unsentBytes = 0;
  readonly #conn: Deno.Conn;
  readonly #onClosed: (socket: TcpSocket) => void;
  #reader: SocketReader | null = null;
  /** Null while nothing is being written; otherwise what waits behind that. */
  #backlog: Uint8Array[] | null = null;
  #reading = false;
  #paused = false;
  #clientEnded = false;
  #closed = false;
  /** Set once the socket is ending. */
  #linger: ReturnType<typeof setTimeout> | null = null;

  constructor(conn: Deno.Conn, remote: string, onClosed: (socket: TcpSocket) => void) {
    this.#conn = conn;
    this.remote = remote;
    this.#onClosed = onClosed;
  }

  start(reader: SocketReader): void {
    this.#reader = reader;
    if (this.#closed) reader.closed();
    else this.resume();
  }

  pause(): void {
    this.#paused = true;
  }

  resume(): void {
    this.#paused = false;
    if (!this.#reading && !this.#clientEnded) this.#read();
  }

  write(chunks: readonly Chunk[]): void {
    if (this.#closed) return;
    const bytes = toBytes(chunks);
    this.unsentBytes += bytes.length;
    if (this.#backlog) this.#backlog.push(bytes);
    else this.#write(bytes);
  }

  end(): void {
    if (this.#closed || this.#linger !== null) return;
    this.#linger = setTimeout(() => this.destroy(), LINGER_MS);
    if (!this.#backlog) this.#finish();
  }

  destroy(): void {
    if (this.#closed) return;
    this.#closed = true;
    clearTimeout(this.#linger ?? undefined);
    try {
      this.#conn.close();
    } catch {
      // A failed TLS handshake has closed it already.
    }
    this.#onClosed(this);
    this.#reader?.closed();
  }

  async #read(): Promise<void> {
    this.#reading = true;
    const buffer = new Uint8Array(READ_BUFFER_BYTES);
    try {
      while (!this.#paused && !this.#closed) {
        const length = await this.#conn.read(buffer);
        if (length === null) return this.#ended();
        this.#reader!.read(buffer.subarray(0, length));
        await nextTurn();
      }
    } catch {
      this.destroy();
    } finally {
      this.#reading = false;
    }
  }

  async #write(first: Uint8Array): Promise<void> {
    const backlog: Uint8Array[] = this.#backlog = [];
    try {
      for (let bytes = first; bytes.length > 0 || backlog.length > 0;) {
        if (bytes.length === 0) bytes = Buffer.concat(backlog.splice(0));
        const written = await this.#conn.write(bytes);
        this.unsentBytes -= written;
        bytes = bytes.subarray(written);
      }
      this.#backlog = null;
      if (this.#linger !== null) this.#finish();
    } catch {
      this.destroy();
    }
  }

  #ended(): void {
    this.#clientEnded = true;
    if (this.#linger === null) this.#reader!.ended();
    else if (!this.#backlog) this.destroy();
  }

  /** Closing with input unread would reset the connection, and lose the client our last words. */
  #finish(): void {
    if (this.#clientEnded || !this.#reader) return this.destroy();
    this.#conn.closeWrite().catch(() => this.destroy());
    this.resume();
  }
}
