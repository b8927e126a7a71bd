/** The device at the other end: what it can do, which mode it is in, and how to write to it. */
import { type Refusal, refuse } from "../../../protocol/errors.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { wrap } from "../../../terminal/layout.ts";
import type { Wire } from "../../../actors/connection/codec.ts";
import { decodeLine } from "./encoding.ts";
import { KeyScreen, type Scene, type ScreenHost } from "./key_screen.ts";
import { applyErasures, LineAssembler, type LineSink } from "./lines.ts";
import { OPTION, Telnet, type TelnetPeer } from "./telnet.ts";

/** One short of 80, since some terminals add an empty line after a full one. */
const MAX_COLUMNS = 79;
const MIN_COLUMNS = 20;
const MAX_ROWS = 24;
const MIN_ROWS = 8;

/** Who gets what the user types. */
export interface Listener {
  /** A line, or the reason that one could not be read. */
  line(line: string | Refusal): void;
  interrupt(): void;
  endOfInput(): void;
}

export class Terminal implements TelnetPeer, ScreenHost {
  columns = MAX_COLUMNS;
  rows = MAX_ROWS;
  secret = false;
  readonly #wire: Wire;
  readonly #listener: Listener;
  readonly #telnet = new Telnet(this);
  readonly #lines: LineAssembler;
  /** What to show once the client agrees to send single keys. */
  #scene: Scene | null = null;
  #screen: KeyScreen | null = null;
  /** The screen has closed, and keys that were meant for it may still be on their way. */
  #leavingKeys = false;
  #toldOfEncoding = false;
  #closed = false;

  constructor(wire: Wire, listener: Listener) {
    this.#wire = wire;
    this.#listener = listener;
    const sink: LineSink = {
      line: (bytes) => this.#decode(bytes),
      interrupt: () => this.interrupt(),
      endOfInput: () => this.endOfInput(),
    };
    this.#lines = new LineAssembler(sink);
  }

  /** It negotiates, so it can be expected to know escape codes. */
  get smart(): boolean {
    return this.#telnet.willing;
  }

  get canHideInput(): boolean {
    return this.#telnet.spoken;
  }

  /** Null while it plays by lines. */
  get screen(): KeyScreen | null {
    return this.#screen;
  }

  open(): void {
    this.#telnet.open();
    this.#wire.write("\r\n");
  }

  /** Leaves the terminal as it was found, and ignores whatever else it sends. */
  close(): void {
    this.stage(null);
    this.#telnet.close();
    this.#closed = true;
  }

  read(bytes: Uint8Array): void {
    if (this.#closed) return;
    this.#telnet.read(bytes);
    this.#limitUnended(this.#telnet.subnegotiationBytes);
  }

  /** The client has closed its side, perhaps in the middle of its last line. */
  flush(): void {
    if (!this.#closed) this.#lines.flush();
  }

  /** Writes paragraphs, wrapped to fit. */
  print(...paragraphs: readonly string[]): void {
    this.printLines(paragraphs.flatMap((paragraph) => wrap(paragraph, this.columns, 2)));
  }

  printRefusal(text: string): void {
    if (this.#screen) this.#screen.refuse(wrap(text, this.columns));
    else this.print(text);
  }

  /** Writes lines as they are. */
  printLines(lines: readonly string[]): void {
    if (this.#screen) this.#screen.log(lines);
    else if (lines.length > 0) this.#wire.write(lines.join("\r\n") + "\r\n");
  }

  hideInput(secret: boolean): void {
    this.secret = secret;
    this.#screen?.redraw();
    this.#negotiate();
  }

  /** Shows a scene in place if the client turns out to be able to, or with null goes back to lines. */
  stage(scene: Scene | null): void {
    const staged = this.smart && !this.#closed ? scene : null;
    if (staged === this.#scene) return;
    this.#leavingKeys ||= this.#screen !== null;
    this.#screen?.close();
    this.#screen = null;
    this.#scene = staged;
    this.#negotiate();
  }

  data(bytes: Uint8Array): void {
    if (this.#screen) {
      // The keys themselves are not shown to a trace: they may spell a password.
      if (this.#wire.admit("(keys)")) this.#screen.read(bytes);
      return;
    }
    for (const byte of bytes) {
      if (this.#closed) return;
      this.#lines.push(byte);
      this.#limitUnended(this.#lines.unendedBytes);
    }
  }

  send(bytes: Uint8Array): void {
    if (!this.#closed) this.#wire.write(bytes);
  }

  admit(command: string): boolean {
    return !this.#closed && this.#wire.admit(command);
  }

  negotiated(): void {
    const agreements = [OPTION.echo, OPTION.suppressGoAhead]
      .map((option) => this.#telnet.agreement(option));
    if (this.#leavingKeys && !agreements.includes("withdrawn")) {
      this.#leavingKeys = false;
      this.#lines.clear();
    }
    if (!this.#scene) return;
    if (agreements.includes("no")) this.stage(null);
    else if (!this.#screen && agreements.every((agreement) => agreement === "yes")) {
      this.#lines.clear();
      this.#screen = new KeyScreen(this.#wire, this, this.#scene);
    }
  }

  resized(columns: number, rows: number): void {
    // Zero means that the client does not know.
    this.columns = columns
      ? Math.max(MIN_COLUMNS, Math.min(MAX_COLUMNS, columns - 1))
      : MAX_COLUMNS;
    this.rows = rows ? Math.max(MIN_ROWS, Math.min(MAX_ROWS, rows)) : MAX_ROWS;
    this.#screen?.resized();
  }

  line(text: string): void {
    this.#listener.line(text);
  }

  interrupt(): void {
    if (this.admit("^C")) this.#listener.interrupt();
  }

  endOfInput(): void {
    if (this.admit("^D")) this.#listener.endOfInput();
  }

  #negotiate(): void {
    if (!this.#telnet.spoken) return;
    this.#telnet.want(OPTION.echo, this.secret || this.#scene !== null);
    this.#telnet.want(OPTION.suppressGoAhead, this.#scene !== null);
  }

  #limitUnended(bytes: number): void {
    if (bytes < LIMITS.unendedLineBytes || this.#closed) return;
    this.close();
    this.#wire.fail(refuse("too_long", "unended_line", { limit: LIMITS.unendedLineBytes }));
  }

  #decode(bytes: Uint8Array | null): void {
    if (!bytes) {
      return this.#listener.line(refuse("too_long", undefined, { limit: LIMITS.lineBytes }));
    }
    const { text, encoding } = decodeLine(bytes, this.#wire.language);
    if (encoding !== "UTF-8" && !this.#toldOfEncoding) {
      this.#toldOfEncoding = true;
      // In ASCII whatever the language, since nothing else is sure to be readable there.
      this.print(`That was read as ${encoding}. Parlor writes UTF-8: set your terminal to it.`);
    }
    this.line(applyErasures(text));
  }
}
