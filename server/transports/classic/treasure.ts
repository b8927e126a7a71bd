/** The wire of LucasMLago/corrida-pelo-tesouro. */
import type { Buffer } from "node:buffer";
import { unhurriedMs } from "../../../games/kit/pacing.ts";
import type { Reader } from "../../../games/contract/text.ts";
import type { Action, Event, View } from "../../../games/treasure/schema.ts";
import type { Chat, Notice } from "../../../protocol/messages.ts";
import { describeResult } from "../../../terminal/wording.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { alignedText } from "./aligned_text.ts";
import { ClassicCodec, type Parting, type Seated } from "./classic_codec.ts";
import { type Cut, GARBAGE, OVERSIZED } from "./frame_reader.ts";

/** How long the start of a word waits for its rest, as `s` does for `sair`. */
const SETTLE_MS = 100;
/** What others do is drawn no more often than this, since the client prints below its prompt. */
const REDRAW_MS = 1000;

const ACTIONS = new Map<string, Action>([
  ["entrar", { type: "enter" }],
  ["sair", { type: "exit" }],
  ["w", { type: "step", dir: "up" }],
  ["a", { type: "step", dir: "left" }],
  ["s", { type: "step", dir: "down" }],
  ["d", { type: "step", dir: "right" }],
]);

/** The two sentences that the client obeys, wherever they stand. */
const LEFT_ROOM = "Você saiu da sala do tesouro.";
const LEAVING = "Saindo do jogo...";
const OBEYED = /Você saiu da sala do tesouro|Saindo do jogo/giu;
const UNSPLIT = /Você saiu da sala do tesouro\.|Saindo do jogo\.\.\.|\P{ASCII}/gu;
/** The game's own words for this offer the line at the door, which this client cannot join. */
const OCCUPIED = "A sala do tesouro está ocupada por outro jogador.";

/** Stands for whatever was typed that is no command. */
const UNKNOWN = "?";
const COMMANDS = "Comandos: w, a, s, d, entrar, sair.";
/** Commands, of which the last may be unfinished. */
const UNDERSTOOD = /^(entrar|sair|[wasd])*(e|en|ent|entr|entra|sai)?$/;

/** The longest command wins, and white space is skipped. The `a` of `ajuda` is no step. */
export function cutCommand(bytes: Buffer, settled: boolean): Cut {
  const [text] = /^[^ \t\r\n]*/.exec(bytes.toString("latin1").toLowerCase())!;
  if (text === "") return { frame: null, length: 1 };
  if (text.length > LIMITS.lineBytes) return OVERSIZED;
  // Nobody types these, so it is another program than the game's.
  if (/[^ -\xff]/.test(text)) return GARBAGE;
  const unknown = { frame: UNKNOWN, length: text.length };
  if (!UNDERSTOOD.test(text)) return unknown;
  const mayGoOn = !settled && text.length === bytes.length &&
    ACTIONS.keys().some((word) => word !== text && word.startsWith(text));
  if (mayGoOn) return { settlesInMs: SETTLE_MS };
  const word = ACTIONS.keys().find((word) => text.startsWith(word));
  return word && text !== "sai" ? { frame: word, length: word.length } : unknown;
}

/** Keeps what people write from being obeyed. */
function harmless(text: string): string {
  return text.replace(OBEYED, (sentence) => sentence.replaceAll(" ", "-"));
}

export default class TreasureCodec extends ClassicCodec<View, Event> {
  protected readonly language = "pt";
  protected readonly anonymous = "Jogador";
  protected readonly framing = cutCommand;
  /** When the match's time runs out, on the server's clock. Null until it has begun. */
  #endsAt: number | null = null;
  #inside = false;
  #redrawDue = false;

  protected override greet(): void {
    this.frames.pause();
    this.signIn("", () => {
      this.#send([`Bem-vindo, ${this.name}! ${COMMANDS}`]);
      this.play(undefined, () => {});
    });
  }

  /** One at a time and at the game's pace: `ww` is two steps, and `sair` depends on what led to it. */
  protected frame(word: string): void {
    if (word === UNKNOWN) return this.#send([`Comando desconhecido. ${COMMANDS}`]);
    if (word === "sair" && !this.#inside) return this.leave();
    const action = ACTIONS.get(word)!;
    this.frames.pause();
    this.request({ type: "act", action }, (answer) => {
      if (answer.type === "error") {
        this.#send([answer.code === "occupied" ? OCCUPIED : answer.message]);
      }
      if (answer.type === "error" || action.type !== "step") return this.frames.resume();
      this.wire.setTimer("pace", unhurriedMs(this.room!.view!), () => this.frames.resume());
    });
  }

  protected changed(room: Seated<View>, events: readonly Event[] | null): void {
    const { view, seat, status, result } = room;
    if (status === "waiting" || view === null) {
      if (view === null && room.host === seat) this.request({ type: "start" });
      return;
    }
    const reader = this.reader();
    if (result) {
      this.#send(describeResult(result, reader));
      return this.leave();
    }
    const lines = events?.flatMap((event) => this.game.text.describe?.(event, reader) ?? []) ?? [];
    const wasInside = this.#inside;
    this.#inside = view.players[seat].inside;
    if (events === null && wasInside && !this.#inside) lines.push(LEFT_ROOM);

    const begins = this.#endsAt === null;
    if (events === null) this.#endsAt = this.wire.now() + view.msLeft;
    const own = events?.some((event) => event.type === "inside" || event.seat === seat) ?? true;
    if (own) lines.push(...this.#drawing());
    else if (events!.length > 0) this.#redrawSoon();
    if (lines.length > 0) this.#send(lines);
    if (begins) this.frames.resume();
  }

  protected override hear(message: Chat | Notice): void {
    const line = message.type === "chat" ? `${message.from}: ${message.text}` : message.message;
    this.#send([harmless(line)]);
  }

  protected part(parting: Parting | null): void {
    this.#send(parting ? [harmless(parting.words), LEAVING] : [LEAVING]);
  }

  protected override reader(): Reader {
    const reader = super.reader();
    return {
      ...reader,
      names: reader.names.map(harmless),
      t: (key, values) => key === "door.taken" ? OCCUPIED : reader.t(key, values),
    };
  }

  #redrawSoon(): void {
    if (this.#redrawDue || this.#inside) return;
    this.#redrawDue = true;
    this.wire.setTimer("redraw", REDRAW_MS, () => this.#send(this.#drawing()));
  }

  #drawing(): string[] {
    this.#redrawDue = false;
    this.wire.cancelTimer("redraw");
    const view = { ...this.room!.view!, msLeft: Math.max(0, this.#endsAt! - this.wire.now()) };
    return this.game.text.draw(view, this.reader()).filter((line) => line !== "");
  }

  #send(lines: readonly string[]): void {
    this.wire.write(alignedText(lines, UNSPLIT));
  }
}
