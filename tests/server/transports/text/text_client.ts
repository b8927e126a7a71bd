import { stripVTControlCharacters } from "node:util";
import { Emulator } from "./emulator.ts";

const PATIENCE_MS = 30_000;

/** A person at a terminal, on a real socket. */
export class TextClient implements Disposable {
  readonly terminal: Emulator;
  readonly #conn: Deno.TcpConn;
  #unread = "";
  #closed = false;

  private constructor(conn: Deno.TcpConn, kind: Emulator["kind"]) {
    this.#conn = conn;
    this.terminal = new Emulator(kind);
  }

  static async connect(port: number, kind: Emulator["kind"], question = /your name/) {
    const conn = await Deno.connect({ hostname: "127.0.0.1", port });
    conn.setNoDelay(true);
    const client = new TextClient(conn, kind);
    await client.expect(question);
    return client;
  }

  async press(keys: string) {
    await this.#conn.write(new TextEncoder().encode(keys));
  }

  /** Types a line, and reads up to what it should bring about. */
  async type(line: string, expected: RegExp) {
    await this.press(`${line}\r\n`);
    return await this.expect(expected);
  }

  /** Reads on until the text matches, and forgets the text up to there. */
  async expect(expected: RegExp) {
    const timer = setTimeout(() => this[Symbol.dispose](), PATIENCE_MS);
    try {
      while (true) {
        const text = stripVTControlCharacters(this.#unread);
        const match = expected.exec(text);
        if (match) {
          this.#unread = text.slice(match.index + match[0].length);
          return match;
        }
        if (!await this.#read()) throw new Error(`No ${expected} in: ${text.slice(-2000)}`);
      }
    } finally {
      clearTimeout(timer);
    }
  }

  /** Closes the sending side, as `nc -N` does, and returns all the rest. */
  async hangUp() {
    await this.#conn.closeWrite();
    while (await this.#read());
    return this.#unread;
  }

  [Symbol.dispose]() {
    if (!this.#closed) this.#conn.close();
    this.#closed = true;
  }

  async #read() {
    const buffer = new Uint8Array(65_536);
    const length = await this.#conn.read(buffer).catch(() => null);
    if (length === null) return false;
    this.terminal.receive(buffer.subarray(0, length));
    this.#unread += this.terminal.take();
    const replies = Uint8Array.from(this.terminal.replies.splice(0));
    if (replies.length > 0) await this.#conn.write(replies).catch(() => {});
    return true;
  }
}
