/** The wire of KirigiriSuzumiya/BombMan. */
import { FULL_HP, MAP, STARTS } from "../../../games/bombman/arena.ts";
import type { Action, Event, View } from "../../../games/bombman/schema.ts";
import { DIRECTIONS } from "../../../games/kit/grid.ts";
import { STEP_LETTERS } from "../../../games/kit/walking.ts";
import type { ErrorMessage, Notice } from "../../../protocol/messages.ts";
import { ClassicCodec, type Parting, type Seated } from "./classic_codec.ts";
import { GARBAGE, PROMPT_MS } from "./frame_reader.ts";
import { cutJavaString, javaInts, javaString } from "./java_data.ts";
import { allowedName } from "./names.ts";

const WAITING_EVERY_MS = 1000;
/** How long its player may read the guide, while the opponent waits. */
const READING_MS = 300_000;
/** It spins once the connection closes, so after a match it is closed only once it has asked nothing this long. */
const LINGER_MS = 60_000;
const MAX_ROOM_TRIES = 100;
/** A room that another is opening exists already, but cannot be entered for a moment. */
const OPENING_MS = 50;
const BLAST = 10_000;

const TERRAIN: Record<string, number> = { ".": 0, "#": 1, "~": -1 };
const KEYS = new Map(DIRECTIONS.flatMap((dir): [string, Action][] => [
  [STEP_LETTERS[dir], { type: "step", dir }],
  [dir, { type: "throw", dir }],
]));
const AT_THE_START = STARTS.map((cell) => ({ ...cell, hp: FULL_HP, energy: 0 }));

export default class BombManCodec extends ClassicCodec<View, Event> {
  protected readonly language = "zh";
  protected readonly anonymous = "玩家";
  protected readonly framing = cutJavaString;
  /** Up to `alone` the client reads strings, and from then on only integers. */
  #stage: "greeting" | "name" | "room" | "alone" | "guide" | "polling" | "over" = "greeting";
  #botDue = false;

  protected frame(frame: string): void {
    switch (this.#stage) {
      case "greeting":
        return this.#prompt("name", `服务器连接成功！${this.wire.remote}你好！`);
      case "name":
        this.frames.pause();
        return this.signIn(frame, () => this.#prompt("room", `${this.name}你好！`));
      case "room":
        this.frames.pause();
        if (allowedName(frame) !== null) return this.#enter(frame, 1, MAX_ROOM_TRIES);
        return this.play(undefined, (room) => this.#entered(room));
      default:
        return this.#command(frame);
    }
  }

  protected changed(room: Seated<View>, events: readonly Event[] | null): void {
    if (this.#stage === "room" || this.#stage === "over") return;
    this.#planBot(room);
    const enemy = room.players.find(({ seat }) => seat !== room.seat);
    if (this.#stage === "alone" && enemy) this.#introduce(enemy.name);
    for (const event of events ?? []) {
      if (event.type !== "blast") continue;
      const [x, y] = [event.col, event.row + 1];
      // With a negative part it could fall below the mark, and be taken for one of the six.
      if (x >= 0 && y >= 0) this.wire.write(javaInts([BLAST + 100 * x + y]));
    }
    if (room.status === "over") this.#linger();
  }

  protected override roomClosed(notice: Notice): void {
    if (this.#stage === "alone") this.leave(notice);
    else if (this.#stage === "guide" || this.#stage === "polling") this.#linger();
  }

  protected part(parting: Parting | null): void {
    if (!parting || this.#stage === "guide") return;
    // Its own defeat is the only thing that stops it asking.
    if (this.#stage === "polling" || this.#lost) this.wire.write(this.#info(true));
    else if (this.#stage !== "over") this.wire.write(javaString(parting.words));
  }

  /** A loss on time, or a closed room, leaves it hit points, and it would never know. */
  get #lost(): boolean {
    const { room } = this;
    if (!room?.result || room.result.reason === "closed") return this.#stage === "over";
    return room.result.winners.includes(1 - room.seat);
  }

  #prompt(stage: "name" | "room", reply: string): void {
    this.#stage = stage;
    this.wire.write(javaString(reply));
    this.expectWithin(PROMPT_MS);
    this.frames.resume();
  }

  /** Makes the room or joins it. Past one that is full or of another game come `name 2`, `name 3`. */
  #enter(typed: string, number: number, triesLeft: number): void {
    const room = allowedName(typed, number === 1 ? "" : ` ${number}`) ?? String(number);
    const retry = (refusal: ErrorMessage, taken: boolean): void => {
      if (triesLeft === 0) return this.leave(refusal);
      if (taken) return this.#enter(typed, number + 1, triesLeft - 1);
      this.wire.setTimer("enter", OPENING_MS, () => this.#enter(typed, number, triesLeft - 1));
    };
    this.request({ type: "create", game: this.game.id, room }, (made) => {
      if (made.type === "ok") return this.#entered(made.room);
      if (made.code === "room_full") return retry(made, true);
      if (made.code !== "room_exists") return this.leave(made);
      // Only a look inside tells its game, and to sit down in another's would start a match there.
      this.request({ type: "watch", room });
      this.request({ type: "look" }, (seen) => {
        if (seen.type === "error") return retry(seen, false);
        if (seen.state.game !== this.game.id) return retry(made, true);
        this.request({ type: "join", room }, (joined) => {
          if (joined.type === "ok") this.#entered(joined.room);
          else retry(joined, joined.code === "room_full");
        });
      });
    });
  }

  #entered(room: string): void {
    this.#stage = "alone";
    this.wire.write(javaString(`${this.name}进入了${room}房间！`));
    this.changed(this.room!, null);
    if (this.#stage === "alone") this.#keepWaiting();
    this.frames.resume();
  }

  #keepWaiting(): void {
    this.wire.write(javaString("等待玩家进入房间~"));
    this.wire.setTimer("waiting", WAITING_EVERY_MS, () => this.#keepWaiting());
  }

  /** A named room brings no bot by itself, and this client has no way to ask for one. */
  #planBot({ players, status }: Seated<View>): void {
    const { botAfterMs } = this.commons;
    const due = status === "waiting" && players.length === 1 && botAfterMs > 0;
    if (!due) this.wire.cancelTimer("bot");
    else if (!this.#botDue) {
      this.wire.setTimer("bot", botAfterMs, () => this.request({ type: "bot" }));
    }
    this.#botDue = due;
  }

  #introduce(enemy: string): void {
    this.#stage = "guide";
    this.wire.cancelTimer("waiting");
    this.wire.write(javaString(`你的对手是${enemy}!开始互啄把！`));
    this.wire.write(javaString(`${this.name} V.S ${enemy}`));
    this.wire.write(javaInts([...MAP.join("")].map((tile) => TERRAIN[tile])));
    this.expectWithin(READING_MS);
  }

  #command(frame: string): void {
    const action = KEYS.get(frame);
    if (!action && !["getinfo", "ready!", ""].includes(frame)) return this.wire.fail(GARBAGE);
    if (this.#stage === "alone") return;
    if (frame === "getinfo") {
      if (this.#stage === "guide") {
        this.#stage = "polling";
        this.request({ type: "ready" });
      }
      this.wire.write(this.#info(this.#lost));
    }
    if (this.#stage === "guide") this.expectWithin(READING_MS);
    if (this.#stage === "over") this.#closeLater();
    if (this.#stage !== "polling") return;
    this.expectWithin(PROMPT_MS);
    if (action) this.request({ type: "act", action });
  }

  #info(defeated: boolean): Uint8Array {
    const players = this.room!.view?.players ?? AT_THE_START;
    const { hp, energy } = players[this.room!.seat];
    const places = players.flatMap(({ row, col }) => [col, row + 1]);
    return javaInts([...places, defeated ? 0 : hp, energy]);
  }

  /** It cannot play again, so its seat is freed at once, and it is answered from the last view. */
  #linger(): void {
    this.#stage = "over";
    this.request({ type: "leave" });
    this.#closeLater();
  }

  #closeLater(): void {
    this.wire.cancelTimer("silence");
    this.wire.setTimer("linger", LINGER_MS, () => this.leave());
  }
}
