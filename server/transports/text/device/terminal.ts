/** The terminal at the other end, in one of three modes: whole lines, a prompt, or a match's screen. */
import type { Wire } from "../../../../actors/connection/codec.ts";
import { type Refusal, refuse } from "../../../../protocol/errors.ts";
import { LIMITS } from "../../../../protocol/limits.ts";
import { type Key, KeyDecoder, MARK_PASTES } from "../../../../terminal/keys.ts";
import { wrap } from "../../../../terminal/layout.ts";
import { type EditorOptions, LineEditor } from "../../../../terminal/line_editor.ts";
import { Charset, type CharsetName } from "./charset.ts";
import type { Device, DeviceListener } from "./device.ts";
import { KeyScreen, type Scene } from "./key_screen.ts";
import { asMeant, LineAssembler } from "./lines.ts";
import { PromptLine } from "./prompt_line.ts";

/** One short of 80, since some terminals add an empty line after a full one. */
const MAX_COLUMNS = 79;
const MIN_COLUMNS = 20;
const MAX_ROWS = 24;
const MIN_ROWS = 8;
/** After a match, its keys are dropped until they have paused for this long: some are still held. */
const HELD_KEYS_MS = 400;
/** An escape with nothing after it for this long is the Escape key. */
const ESCAPE_MS = 100;

/** Who gets what the user types. */
export interface Listener extends Pick<Terminal, "interrupt" | "endOfInput"> {
  /** What Tab may complete a word to, given the words before it. */
  words(before: string): readonly string[];
  /** Whether the line holds a password or a token, and so must not be kept. */
  isSecret(line: string): boolean;
  /** A line, or the reason that one could not be read. */
  line(line: string | Refusal): void;
  asked(): void;
  /** The client has agreed on another encoding than the one that it has been sent so far. */
  recoded(): void;
}

/** What a prompt, or a match's screen, sees of the terminal that it is on. */
export type LineHost = Readonly<Omit<Terminal, keyof DeviceListener>>;

export class Terminal implements DeviceListener {
  columns = MAX_COLUMNS;
  rows = MAX_ROWS;
  /** A password is being asked for. */
  secret = false;
  /** Null leaves it to the client to say whether it has a screen reader. */
  spokenChoice: boolean | null = null;
  readonly device: Device;
  readonly charset: Charset;
  readonly #lines: LineAssembler;
  /** Both are there while the device sends keys. */
  #keys: KeyDecoder | null = null;
  #prompt: PromptLine | null = null;
  /** What to show in place, if the device sends keys or comes to. */
  #scene: Scene | null = null;
  #screen: KeyScreen | null = null;
  #lastScene: { readonly scene: Scene; until: number } | null = null;
  #closed = false;

  constructor(
    private readonly wire: Wire,
    readonly listener: Listener,
    deviceFor: (listener: DeviceListener) => Device,
  ) {
    this.charset = new Charset(wire);
    this.device = deviceFor(this);
    this.#lines = new LineAssembler({
      line: (bytes) =>
        bytes
          ? this.line(asMeant(this.charset.decode(bytes)))
          : listener.line(refuse("too_long", undefined, { limit: LIMITS.lineBytes })),
      interrupt: () => {
        // The terminal has echoed ^C, and stays on that line.
        this.print("");
        this.interrupt();
      },
      endOfInput: () => this.endOfInput(),
    });
  }

  /** A screen reader speaks what is written, so nothing is drawn, or written twice. */
  get spoken(): boolean {
    return this.spokenChoice ?? this.device.hasScreenReader;
  }

  /** Null unless a match has the screen. */
  get screen(): KeyScreen | null {
    return this.#screen;
  }

  /** Leaves the terminal as it was found, and ignores whatever else it sends. */
  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.changed();
    this.device.close();
  }

  read(bytes: Uint8Array): void {
    if (!this.#closed) this.device.read(bytes);
  }

  /** The client has closed its side, perhaps in the middle of its last line. */
  flush(): void {
    if (this.#closed || this.#screen) return;
    if (this.#prompt?.typing) this.#press(["enter"]);
    else this.#lines.flush();
  }

  /** Writes paragraphs, wrapped to fit, except that speech would halt at each break. */
  print(...paragraphs: readonly string[]): void {
    const columns = this.spoken ? Infinity : this.columns;
    this.printLines(paragraphs.flatMap((paragraph) => wrap(paragraph, columns, 2)));
  }

  printRefusal(text: string): void {
    if (this.#screen) this.#screen.refuse(wrap(text, this.columns));
    else this.print(text);
  }

  /** Writes lines as they are. */
  printLines(lines: readonly string[]): void {
    if (lines.length === 0) return;
    if (this.#screen) this.#screen.log(lines);
    else if (this.#prompt) this.#prompt.print(lines);
    else this.charset.write(lines.join("\r\n") + "\r\n");
  }

  /** For the next line. A password gets no history and no completion. */
  editor({ history, ...options }: EditorOptions): LineEditor {
    const words = (before: string): readonly string[] => this.listener.words(before);
    return new LineEditor({ ...options, ...this.secret ? { secret: true } : { history, words } });
  }

  hideInput(secret: boolean): void {
    this.secret = secret;
    this.#prompt?.restart(this.#screen === null);
    this.#screen?.redraw();
    this.device.hideInput(secret);
  }

  /** Shows a scene in place where the terminal can, or with null goes back to lines. */
  stage(scene: Scene | null): void {
    if (scene === this.#scene) return;
    this.#closeScreen();
    this.#scene = scene;
    this.changed();
  }

  /** Puts the terminal in the mode that its device and the scene call for. */
  changed(): void {
    if (!this.device.sendsKeys || this.#closed) {
      this.#closeScreen();
      this.#prompt?.hide();
      if (this.#keys) this.charset.write(MARK_PASTES.off);
      this.#keys = this.#prompt = null;
      return;
    }
    if (!this.#keys) this.charset.write(MARK_PASTES.on);
    this.#keys ??= new KeyDecoder();
    const prompt = this.#prompt ??= new PromptLine(this);
    if (!this.#scene) return prompt.draw();
    prompt.hide();
    this.#screen ??= new KeyScreen(this.wire, this, this.#scene);
  }

  data(bytes: Uint8Array): void {
    if (this.#keys) return this.#readKeys(this.#keys, bytes);
    for (const byte of bytes) {
      if (this.#closed) return;
      this.#lines.push(byte);
      if (this.#lines.unendedBytes < LIMITS.unendedLineBytes) continue;
      this.wire.fail(refuse("too_long", "unended_line", { limit: LIMITS.unendedLineBytes }));
    }
  }

  resized(columns: number, rows: number): void {
    this.columns = columns
      ? Math.max(MIN_COLUMNS, Math.min(MAX_COLUMNS, columns - 1))
      : MAX_COLUMNS;
    this.rows = rows ? Math.max(MIN_ROWS, Math.min(MAX_ROWS, rows)) : MAX_ROWS;
    if (this.#screen) this.#screen.resized();
    else this.#prompt?.draw();
  }

  encodes(name: CharsetName): void {
    if (name === this.charset.name) return;
    this.charset.use(name);
    this.listener.recoded();
  }

  asked(): void {
    this.listener.asked();
  }

  line(text: string): void {
    const values = { charset: this.charset.name };
    const unreadable = { refused: "bad_request", why: "bad_charset", values };
    this.listener.line(text.includes("\uFFFD") ? unreadable : text);
  }

  interrupt(): void {
    if (!this.#closed && this.wire.admit("^C")) this.listener.interrupt();
  }

  endOfInput(): void {
    if (!this.#closed && this.wire.admit("^D")) this.listener.endOfInput();
  }

  #press(keys: readonly Key[]): void {
    if (this.#screen) return this.#screen.press(keys);
    const last = this.#lastScene;
    if (last && this.wire.now() < last.until && keys.every((key) => last.scene.takes(key))) {
      last.until = this.wire.now() + HELD_KEYS_MS;
      return;
    }
    this.#lastScene = null;
    this.#prompt?.press(keys, () => this.#prompt !== null && this.#screen === null);
  }

  #closeScreen(): void {
    if (!this.#screen) return;
    this.#screen.close();
    this.#screen = null;
    this.#lastScene = { scene: this.#scene!, until: this.wire.now() + HELD_KEYS_MS };
  }

  #readKeys(keys: KeyDecoder, bytes: Uint8Array): void {
    // Even keys over the rate limit are read, since a paste may begin or end among them.
    const pressed = keys.push(this.charset.decode(bytes, true));
    // The keys themselves are not shown to a trace: they may spell a password.
    if (this.wire.admit("(keys)")) this.#press(pressed);
    if (keys.waiting) this.wire.setTimer("escape", ESCAPE_MS, () => this.#press(keys.flush()));
  }
}
