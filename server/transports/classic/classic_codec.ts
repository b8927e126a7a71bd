import type { Codec, Wire } from "../../../actors/connection/codec.ts";
import type { Game } from "../../../games/contract/game.ts";
import { type Language, section } from "../../../games/contract/strings.ts";
import type { Reader } from "../../../games/contract/text.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import type { Chat, ErrorMessage, Notice, Ok, ServerMessage } from "../../../protocol/messages.ts";
import { isBotName } from "../../../protocol/names.ts";
import type { State } from "../../../protocol/records.ts";
import type { Command, RequestId, RequestType } from "../../../protocol/requests.ts";
import { follow } from "../../../protocol/room_copy.ts";
import { readerFor } from "../../../terminal/reader.ts";
import { TEXT_STRINGS } from "../text/strings.ts";
import { FrameReader, type Framing, PROMPT_MS, silentFor } from "./frame_reader.ts";
import { allowedName, type NameMaker } from "./names.ts";

/** In place of the notices that speak of a token or the lobby, which a classic client lacks. */
const PARTING_WORDS = section(TEXT_STRINGS, "classic.");

/** Longer than any turn or match that a classic player sits through without a word. */
export const IDLE_MS = 15 * 60_000;
const MAX_NAMES_TRIED = 20;
const TURNED_AWAY = ["banned", "server_full", "draining"];

/** What the classic codecs of one server have in common. */
export interface Commons {
  readonly names: NameMaker;
  /** 0 is never. */
  readonly botAfterMs: number;
}

/** Why a connection ends. */
export interface Parting {
  /** In the client's language. */
  readonly words: string;
  /** A limit or a ban keeps it out. */
  readonly turnedAway: boolean;
}

/** A room in which the player has a seat. */
export type Seated<View> = State<View> & { readonly seat: number };

/**
 * A client that knows one game and cannot be asked anything. This takes it as far as its seat and
 * keeps its room; a subclass turns its frames into commands, and the room's changes into bytes.
 */
export abstract class ClassicCodec<View, Event = unknown> implements Codec {
  protected abstract readonly language: Language;
  /** What a player with no name of its own is called, before its number. */
  protected abstract readonly anonymous: string;
  protected abstract readonly framing: Framing;
  protected readonly frames: FrameReader;
  protected readonly game: Game;
  /** The name that was accepted. */
  protected name = "";
  protected room: Seated<View> | null = null;
  /** The player actor answers every request, and bounds how many may wait. */
  readonly #asked = new Map<RequestId | undefined, (answer: Ok | ErrorMessage) => void>();
  #lastId = 0;
  #leaving = false;
  #parting: ErrorMessage | Notice | null = null;

  constructor(protected readonly wire: Wire, protected readonly commons: Commons, game: string) {
    this.game = wire.catalog.find(game)!;
    this.frames = new FrameReader(wire, (bytes, settled) => this.framing(bytes, settled), {
      frame: (frame) => {
        this.expectWithin(IDLE_MS);
        this.frame(frame);
      },
      drained: () => this.leave(),
    });
  }

  protected abstract frame(frame: string): void;
  /** The room has changed. `events` is null for a whole state, which may follow a gap. */
  protected abstract changed(room: Seated<View>, events: readonly Event[] | null): void;
  /** The last chance to write. */
  protected abstract part(parting: Parting | null): void;
  /** Someone else in the room spoke, or the server has news. */
  protected hear(_message: Chat | Notice): void {}

  opened(): void {
    this.expectWithin(IDLE_MS);
    this.greet();
  }

  read(bytes: Uint8Array): void {
    this.frames.push(bytes);
  }

  ended(): void {
    this.frames.end();
  }

  show(message: ServerMessage): void {
    if (this.#leaving) return;
    switch (message.type) {
      case "ok":
      case "error": {
        const then = this.#asked.get(message.id);
        this.#asked.delete(message.id);
        if (then) return then(message);
        // Only a failed move to another waiting room is refused unasked, and it leaves no seat.
        return message.type === "error" ? this.leave(message) : undefined;
      }
      case "state":
        if (message.state.seat === null) return;
        return this.changed(this.room = message.state as Seated<View>, null);
      case "update":
        if (this.room?.room !== message.room) return;
        this.room = follow(this.room, message, this.game.patch) as Seated<View>;
        return this.changed(this.room, (message.events ?? []) as readonly Event[]);
      case "chat":
        return message.room && message.from !== this.name ? this.hear(message) : undefined;
      case "whisper":
        return this.hear({ ...message, type: "chat" });
      case "notice":
        return message.code === "room_closed" ? this.roomClosed(message) : this.hear(message);
    }
  }

  farewell(told: ErrorMessage | Notice | null): void {
    const why = this.#parting ?? told;
    this.#stop();
    if (!why) return this.part(null);
    const { code, message } = why;
    const { language } = this;
    // Until a client has a name, the server words its refusals in English.
    const unworded = why.type === "error" && this.wire.language !== language;
    const words = PARTING_WORDS[language]?.[code] ?? PARTING_WORDS.en[code] ??
      (unworded ? this.reader().t(code, { reason: "", limit: LIMITS.lineBytes }).trim() : message);
    this.part({ words, turnedAway: TURNED_AWAY.includes(code) });
  }

  /** The connection was let in. By default the client is to speak first. */
  protected greet(): void {
    this.expectWithin(PROMPT_MS);
  }

  protected roomClosed(notice: Notice): void {
    if (this.room) this.leave(notice);
  }

  protected request<Type extends RequestType>(
    command: Command & { readonly type: Type },
    then: (answer: Ok<Type> | ErrorMessage) => void = () => {},
  ): void {
    this.#asked.set(++this.#lastId, then as (answer: Ok | ErrorMessage) => void);
    this.wire.submit({ ...command, id: this.#lastId });
  }

  /** Takes the name nearest to `typed` that can be had. */
  protected signIn(typed: string, then: () => void): void {
    const { anonymous, language: lang } = this;
    const own = allowedName(typed);
    const claim = (name: string, failures: number): void =>
      this.request({ type: "hello", name, lang }, (answer) => {
        if (answer.type === "ok") {
          this.name = answer.name;
          return then();
        }
        // A ban on a name holds against whoever chose it, but not against one who was given it.
        const adjustable = answer.code === "name_taken" || answer.code === "banned" && name !== own;
        if (!adjustable || failures === MAX_NAMES_TRIED) return this.leave(answer);
        claim(this.commons.names.next(own ?? anonymous, failures), failures + 1);
      });
    claim(own && !isBotName(own) ? own : this.commons.names.next(own ?? anonymous, 0), 0);
  }

  /** Asks for a quick match, with the game's preset `classic` if it has one. */
  protected play(wish: Record<string, unknown> | undefined, then: (room: string) => void): void {
    const preset = this.game.presets?.classic && "classic";
    this.request(
      { type: "play", game: this.game.id, preset, wish },
      (answer) => answer.type === "ok" ? then(answer.room) : this.leave(answer),
    );
  }

  /** Seats a client that gives no name beforehand. Its frames wait until it sits. */
  protected playAnonymously(wish?: Record<string, unknown>): void {
    this.frames.pause();
    this.signIn("", () => this.play(wish, () => this.frames.resume()));
  }

  /** Drops the client unless a frame comes in time. */
  protected expectWithin(ms: number): void {
    this.wire.setTimer("silence", ms, () => this.wire.fail(silentFor(ms)));
  }

  /** Gives up the seat and closes, once all that was submitted has been carried out. */
  protected leave(why: ErrorMessage | Notice | null = null): void {
    if (this.#leaving) return;
    this.#parting = why;
    this.#stop();
    this.wire.finish();
  }

  /** Words things in the client's language, without colour. */
  protected reader(): Reader {
    const { room, game, language } = this;
    return readerFor(room ?? { players: [] }, game, { language, color: false });
  }

  #stop(): void {
    this.#leaving = true;
    this.frames.stop();
  }
}
