/**
 * Short reads and writes that go straight to a socket's handle, and not through its stream, which
 * would cost a sixth of a move. All else is still the stream's: what is declined or has to wait, the
 * end, errors, and the whole of TLS. The handle is not a documented part of Deno.
 */
import { Buffer } from "node:buffer";
import process from "node:process";
import type { Duplex } from "node:stream";

/** Who is offered each read first. One that it declines goes into the stream as usual. */
export interface Shortcut {
  /** The bytes are valid only during the call. */
  take(bytes: Uint8Array): boolean;
}

interface WriteRequest {
  oncomplete?: (status: number) => void;
}

interface Handle {
  reading: boolean;
  onread(buffer?: ArrayBuffer, length?: number): void;
  readStart(): number;
  readStop(): number;
  useUserBuffer(buffer: Uint8Array): void;
  writeUtf8String(request: WriteRequest, text: string): number;
  writeLatin1String(request: WriteRequest, text: string): number;
  /** Parlor's own. */
  direct: DirectIo;
}

/** Where a handle leaves the outcome of its last read or write, and the places in that. */
const { streamBaseState: outcome, kReadBytesOrError, kBytesWritten, kLastWriteWasAsync } =
  (process as unknown as {
    binding(name: string): Record<`k${string}`, number> & { streamBaseState: Int32Array };
  }).binding("stream_wrap");

const inbox = new Uint8Array(64 * 1024);
/** It serves every write that the kernel takes at once. */
let spareRequest: WriteRequest = {};

export class DirectIo {
  readonly #handle: Handle | undefined;
  readonly #streamRead: Handle["onread"] | undefined;
  /** Whether the stream may hold input or output, which must not be overtaken. */
  #holdsInput = true;
  #holdsOutput = true;
  /** The size of a direct write that the kernel has yet to take. */
  #waitingBytes = 0;

  constructor(
    private readonly stream: Duplex & { _handle?: Handle },
    private readonly shortcut: Shortcut,
  ) {
    const handle = this.#handle = "encrypted" in stream ? undefined : stream._handle;
    if (!handle) return;
    this.#streamRead = handle.onread;
    // A handle looks `onread` up when it starts to read.
    if (handle.reading) handle.readStop();
    Object.assign(handle, { direct: this, onread: DirectIo.#onread }).useUserBuffer(inbox);
    if (handle.reading) handle.readStart();
  }

  get unsentBytes(): number {
    return this.#waitingBytes + (this.#holdsOutput ? this.stream.writableLength : 0);
  }

  write(bytes: Uint8Array): void {
    this.#holdsOutput = true;
    if (this.stream.writable) this.stream.write(bytes);
  }

  writeText(text: string, encoding: "utf8" | "latin1"): void {
    const handle = this.#handle;
    if (this.unsentBytes > 0) return this.write(bytesOf(text, encoding));
    if (!handle) return void (this.stream.writable && this.stream.write(text, encoding));
    this.#holdsOutput = false;
    const error = encoding === "utf8"
      ? handle.writeUtf8String(spareRequest, text)
      : handle.writeLatin1String(spareRequest, text);
    if (error) this.stream.destroy();
    else if (outcome[kLastWriteWasAsync]) this.#awaitWrite();
  }

  #awaitWrite(): void {
    this.#waitingBytes = outcome[kBytesWritten];
    spareRequest.oncomplete = (status) => {
      this.#waitingBytes = 0;
      if (status < 0) this.stream.destroy();
    };
    spareRequest = {};
  }

  static #onread(this: Handle, buffer?: ArrayBuffer, length = outcome[kReadBytesOrError]): void {
    if (length > 0) this.direct.#read(inbox.subarray(0, length));
    else this.direct.#streamRead!.call(this, buffer, length);
  }

  #read(bytes: Uint8Array): void {
    this.#holdsInput &&= this.stream.readableLength > 0;
    if (!this.#holdsInput && this.shortcut.take(bytes)) return;
    this.#holdsInput = true;
    if (this.stream.push(Buffer.from(bytes))) return;
    this.#handle!.reading = false;
    this.#handle!.readStop();
  }
}

/** What has to wait is kept as bytes, which count truly and cost the collector little. */
function bytesOf(text: string, encoding: "utf8" | "latin1"): Uint8Array {
  // A slice of the shared pool would keep the whole pool alive.
  const bytes = Buffer.allocUnsafeSlow(Buffer.byteLength(text, encoding));
  bytes.write(text, encoding);
  return bytes;
}
