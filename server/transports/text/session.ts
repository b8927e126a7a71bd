import type { Wire } from "../../../actors/connection/codec.ts";
import type { Game, Refusal } from "../../../games/contract/game.ts";
import {
  type Language,
  LANGUAGES,
  type Translate,
  type Values,
} from "../../../games/contract/strings.ts";
import { paintAnsi, paintPlain, type Reader, type Style } from "../../../games/contract/text.ts";
import type { Catalog } from "../../../games/engine/catalog.ts";
import { type Known, NOTHING_KNOWN, SIGN_INS } from "../../../protocol/known.ts";
import { errorMessage } from "../../../protocol/strings.ts";
import { readerFor, terminalTranslator } from "../../../terminal/reader.ts";
import { wordFor } from "../../../terminal/terms.ts";
import type { Terminal } from "./device/terminal.ts";
import { type Dialogue, Refused } from "./dialogue.ts";
import { Narrator } from "./narrator.ts";
import { type Interpreter, Runner } from "./runner.ts";
import { TEXT_STRINGS } from "./strings.ts";

/** What the commands of one connection share. */
export class Session {
  known: Known = NOTHING_KNOWN;
  /** The news that was on the screen when the user last typed a line, and so has been read. */
  seen: readonly number[] = [];
  /** Null leaves it to the terminal. */
  colorChoice: boolean | null = null;
  /** Real-time games are played by single keys where the terminal can. */
  wantsKeys = true;
  /** The terms of a room, as they were last shown to someone without a seat in it. */
  preview?: string;
  /** Shows the rest of a long answer. */
  more: (() => Dialogue | void) | null = null;
  replay: { readonly match: string; readonly step: number; readonly steps: number } | null = null;
  readonly room: Narrator = new Narrator(this);
  /** A language that was asked for on this connection holds over the one that a sign-in remembers. */
  chosenLanguage?: Language;
  /** The account whose password was last asked for, which may yet be typed as a name. */
  tried?: string;
  readonly runner: Runner;

  constructor(readonly wire: Wire, readonly terminal: Terminal, interpreter: Interpreter) {
    this.runner = new Runner(this, interpreter);
  }

  /** Null until the user has a name, and while a sign-in may be replacing it. */
  get token(): string | null {
    const { asked } = this.runner;
    return asked && SIGN_INS.has(asked.type) ? null : this.known.identity?.token ?? null;
  }

  get registered(): boolean {
    return this.known.identity?.registered ?? false;
  }

  get catalog(): Catalog {
    return this.wire.catalog;
  }

  get language(): Language {
    return this.wire.language;
  }

  get color(): boolean {
    return this.colorChoice ?? (this.terminal.device.showsColor && !this.terminal.spoken);
  }

  t(key: string, values?: Values): string {
    const ofServer = { title: this.wire.title ?? "Parlor", languages: LANGUAGES.join("|") };
    return terminalTranslator(this.language, TEXT_STRINGS)(key, { ...ofServer, ...values });
  }

  /** Translates a game's own strings. */
  wordsOf(game: Game): Translate {
    return terminalTranslator(this.language, game.strings);
  }

  titleOf(id: string): string {
    const game = this.catalog.find(id);
    return game ? this.wordsOf(game)("name") : id;
  }

  paint(style: Style, text: string): string {
    return (this.color ? paintAnsi : paintPlain)(style, text);
  }

  readerOf(room: Parameters<typeof readerFor>[0] & { readonly game: string }): Reader {
    return readerFor(room, this.catalog.rulesOf(room), this);
  }

  tell(key: string, values?: Values): void {
    this.terminal.print(this.t(key, values));
  }

  /** Tells what to type next. */
  advise(key: string, values?: Values): void {
    this.terminal.print(this.paint("dim", this.t(key, values)));
  }

  askName(): void {
    const { ofApp, accountsOnly } = this.wire;
    this.tell(ofApp ? "ask_token" : accountsOnly ? "ask_account_name" : "ask_name");
  }

  /** Tells why something was refused. */
  report({ message }: { readonly message: string }): void {
    this.terminal.printRefusal(this.paint("red", message));
  }

  /** Puts a refusal into words, to be thrown. */
  explain(refusal: Refusal): Refused {
    return new Refused(errorMessage(refusal, (key, values) => this.t(key, values)));
  }

  /** A mistake in what was typed, to be thrown, with what may have been `meant`. */
  mistake(why: string, values?: Values, meant?: string): Refused {
    const refused = this.explain({ refused: "bad_request", why, values });
    if (meant) refused.message += this.t("sentence.gap") + this.t("did_you_mean", { meant });
    return refused;
  }

  /** How a command is written, to be thrown at a line that got it wrong. */
  misuse(command: string): Refused {
    return this.mistake("usage", { usage: this.usageOf(command) });
  }

  /** How a command is written. One that takes nothing is just its word. */
  usageOf(command: string): string {
    return wordFor(`usage.${command}`, command, (key) => this.t(key));
  }
}
