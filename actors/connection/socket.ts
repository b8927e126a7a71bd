import type { Chunk } from "./codec.ts";

/** Output this long is written a few connections a turn. As bytes it may be shared, and is not copied. */
export const BULKY_LENGTH = 16_384;

export function isShared(chunk: Chunk): chunk is Uint8Array {
  return typeof chunk !== "string" && chunk.length >= BULKY_LENGTH;
}

/** What a socket reports to. */
export interface SocketReader {
  /** The bytes are valid only during the call. */
  read(bytes: Uint8Array): void;
  /** The client has closed its sending side, and may still be reading. */
  ended(): void;
  /** The socket is gone. Nothing follows. */
  closed(): void;
}

/** A client's connection, over TCP, TLS or WebSocket, or a fake one. */
export interface Socket {
  /** The client's IP address. */
  readonly remote: string;
  /** How much was written that the operating system has not taken yet. */
  readonly unsentBytes: number;
  /** Begins to read. Neither this nor `resume` passes on any input before it has returned. */
  start(reader: SocketReader): void;
  /** Stops reading, and lets the client's own buffers hold it back. */
  pause(): void;
  resume(): void;
  /** Sends chunks, whole and in order. On a WebSocket each is a message. */
  write(chunks: readonly Chunk[]): void;
  /** Closes once all is sent. */
  end(serverStops?: boolean): void;
  /** Closes now. */
  destroy(): void;
}

/** A port that is being listened on. */
export interface Listener {
  readonly port: number;
  /** Accepts no more, and closes the connections that are still open. */
  close(): Promise<void>;
}
