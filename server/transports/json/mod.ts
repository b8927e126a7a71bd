import { Buffer, isUtf8 } from "node:buffer";
import { type Refusal, refuse } from "../../../protocol/errors.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import type { ErrorMessage, Notice, ServerMessage } from "../../../protocol/messages.ts";
import { parseRequest } from "../../../protocol/parse_request.ts";
import type { RequestId } from "../../../protocol/requests.ts";
import { BULKY_LENGTH } from "../../../actors/connection/socket.ts";
import type { Chunk, Codec, Transport, Wire } from "../../../actors/connection/codec.ts";
import { type LineSink, LineSplitter } from "./line_splitter.ts";
import { hasLengthPrefix, whyUnended } from "./framing_mistakes.ts";

/** One object per line. */
export const jsonLines: Transport = {
  name: "json",
  createCodec: (wire) => new JsonCodec(wire, true),
};

/** One object per message, for a socket that frames them itself. */
export const jsonMessages: Transport = {
  name: "websocket",
  createCodec: (wire) => new JsonCodec(wire, false),
};

/** How long a line may stay unfinished before it is looked at. */
const LINE_END_MS = 2000;

const utf8 = new TextDecoder();

/**
 * The updates encoded last, by `seq`. A room gives all who see the same one object, and they get it
 * one after another, so it is encoded once.
 */
const recent = Array.from({ length: 64 }, () => ({ message: {}, json: "" }));
/** Long messages as bytes, with a line end, which all their sockets share. */
const long = new WeakMap<ServerMessage, Uint8Array>();

function encode(message: ServerMessage): Chunk {
  if (message.type === "ok" || message.type === "error") return JSON.stringify(message);
  const slot = recent[message.type === "update" ? message.seq % recent.length : 0];
  if (slot.message === message) return slot.json;
  const known = long.get(message);
  if (known) return known;
  const json = JSON.stringify(message);
  if (json.length >= BULKY_LENGTH) return long.getOrInsert(message, Buffer.from(`${json}\n`));
  slot.message = message;
  return slot.json = json;
}

/** The `id` of a line that cannot be parsed, where it can be made out, so that it gets its answer. */
function guessId(bytes: Uint8Array): RequestId | undefined {
  const found = /"id"\s*:\s*(?:"([^"\\]{0,128})"|(-?\d{1,15})\s*[,}])/.exec(
    utf8.decode(bytes),
  );
  return found ? found[1] ?? Number(found[2]) : undefined;
}

class JsonCodec implements Codec, LineSink {
  readonly #splitter: LineSplitter | null;
  #awaitsLineEnd = false;

  constructor(private readonly wire: Wire, byLines: boolean) {
    this.#splitter = byLines ? new LineSplitter(this) : null;
  }

  read(bytes: Uint8Array): void {
    if (this.#splitter) this.#splitter.push(bytes);
    else if (bytes.length > LIMITS.lineBytes) this.tooLong(bytes);
    else this.line(bytes);
    if (this.#awaitsLineEnd || !this.#splitter?.unfinished) return;
    this.#awaitsLineEnd = true;
    this.wire.setTimer("line_end", LINE_END_MS, () => this.#lookAtUnfinished());
  }

  ended(): void {
    this.#splitter?.end();
    this.wire.finish();
  }

  show(message: ServerMessage): void {
    const json = encode(message);
    if (typeof json === "string") this.wire.write(this.#splitter ? `${json}\n` : json);
    else this.wire.write(this.#splitter ? json : json.subarray(0, -1));
  }

  farewell(why: ErrorMessage | Notice | null): void {
    if (why) this.show(why);
  }

  line(bytes: Uint8Array): void {
    this.#awaitsLineEnd = false;
    if (hasLengthPrefix(bytes)) return this.#reject(bytes, refuse("bad_request", "length_prefix"));
    const line = utf8.decode(bytes);
    if (line.includes("\uFFFD") && !isUtf8(bytes)) {
      return this.#reject(bytes, refuse("bad_request", "not_utf8"));
    }
    const admitted = this.wire.admit(line);
    if (line.trim() === "") return;
    const command = parseRequest(line);
    if (admitted) this.wire.submit(command);
    else this.wire.submit({ type: "rejected", id: command.id, refusal: refuse("rate_limited") });
  }

  tooLong(start: Uint8Array): void {
    this.#reject(start, refuse("too_long", undefined, { limit: LIMITS.lineBytes }));
  }

  endless(): void {
    this.wire.fail(refuse("too_long", "unended_line", { limit: LIMITS.unendedLineBytes }));
  }

  #lookAtUnfinished(): void {
    const bytes = this.#splitter!.unfinished;
    this.#awaitsLineEnd = false;
    if (!bytes) return;
    const refusal = whyUnended(bytes);
    // More may come, but whoever traces this client should see what there is.
    if (!refusal) return void this.wire.admit(utf8.decode(bytes));
    this.#splitter!.dropUnfinished();
    this.#reject(bytes, refusal);
  }

  #reject(bytes: Uint8Array, refusal: Refusal): void {
    this.wire.admit(utf8.decode(bytes));
    this.wire.submit({ type: "rejected", id: guessId(bytes), refusal });
  }
}
