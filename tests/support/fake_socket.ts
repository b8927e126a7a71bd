import type { Chunk } from "../../actors/connection/codec.ts";
import type { Socket, SocketReader } from "../../actors/connection/socket.ts";

/** Both ends of a connection that has no network. */
export class FakeSocket implements Socket {
  unsentBytes = 0;
  /** What the server wrote, for a test that sets no `onData`. */
  readonly received: Uint8Array[] = [];
  onData = (bytes: Uint8Array): void => void this.received.push(bytes);
  onClose = (): void => {};
  /** While true, the client reads nothing, and what the server writes piles up. */
  stalled = false;
  closed = false;
  #reader: SocketReader | null = null;
  #paused = false;
  /** Null stands for the client's half close. */
  #unread: (Uint8Array | null)[] = [];

  constructor(readonly remote = "127.0.0.1") {}

  get text() {
    const decoder = new TextDecoder();
    return this.received.map((bytes) => decoder.decode(bytes, { stream: true })).join("");
  }

  /** The client sends. */
  send(data: Chunk) {
    this.#unread.push(
      typeof data === "string" ? new TextEncoder().encode(data) : new Uint8Array(data),
    );
    this.#deliver();
  }

  /** The client closes its sending side. */
  halfClose() {
    this.#unread.push(null);
    this.#deliver();
  }

  start(reader: SocketReader) {
    this.#reader = reader;
    if (this.closed) reader.closed();
    else queueMicrotask(() => this.#deliver());
  }

  pause() {
    this.#paused = true;
  }

  resume() {
    this.#paused = false;
    queueMicrotask(() => this.#deliver());
  }

  write(chunks: readonly Chunk[]) {
    for (const chunk of this.closed ? [] : chunks) {
      const bytes = typeof chunk === "string" ? new TextEncoder().encode(chunk) : chunk;
      if (this.stalled) this.unsentBytes += bytes.length;
      else this.onData(bytes);
    }
  }

  end() {
    this.destroy();
  }

  /** Also how a client is cut off. */
  destroy() {
    if (this.closed) return;
    this.closed = true;
    this.onClose();
    this.#reader?.closed();
  }

  #deliver() {
    while (this.#reader && !this.#paused && !this.closed && this.#unread.length > 0) {
      const bytes = this.#unread.shift();
      if (bytes) this.#reader.read(bytes);
      else this.#reader.ended();
      // A real socket reuses its buffer, so a codec that kept these bytes would go wrong.
      bytes?.fill(0x55);
    }
  }
}
