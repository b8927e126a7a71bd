/** The wire of juanfernandez13/sockets-ppd. */
import type { Action, Event, View } from "../../../games/dara/schema.ts";
import type { Result } from "../../../games/contract/game.ts";
import type { Cell } from "../../../games/kit/grid.ts";
import type { Chat, Notice } from "../../../protocol/messages.ts";
import { describeOutcome } from "../../../terminal/wording.ts";
import { ClassicCodec, type Parting, type Seated } from "./classic_codec.ts";
import { GARBAGE, PROMPT_MS } from "./frame_reader.ts";
import { cutJavaString, javaString } from "./java_data.ts";
import { swingLabel } from "./names.ts";

/** The client always plays second. */
const SEAT = 1;
/** Refusals that are no fault of the move. */
const PASSING = ["busy", "interrupted", "timeout", "storage_unavailable"];
const RETRY_MS = 1000;
/** A client that keeps its turn has at most a move and its capture unanswered. */
const MAX_UNANSWERED = 8;

function parseAction(frame: string): Action | null {
  const [, verb, list] = /^(PLACE|MOVE|CAPTURE):(-?\d{1,9}(?:,-?\d{1,9})*)$/.exec(frame) ?? [];
  const numbers = list?.split(",").map(Number);
  if (numbers?.length !== (verb === "MOVE" ? 4 : 2)) return null;
  const [row, col, toRow, toCol] = numbers;
  if (verb === "MOVE") return { type: "move", from: { row, col }, to: { row: toRow, col: toCol } };
  return { type: verb === "PLACE" ? "place" : "capture", row, col };
}

function point({ row, col }: Cell): string {
  return `${row},${col}`;
}

export default class DaraCodec extends ClassicCodec<View, Event> {
  protected readonly language = "pt";
  protected readonly anonymous = "Jogador";
  protected readonly framing = cutJavaString;
  #stage: "new" | "waiting" | "playing" = "new";
  /** The name that it puts before its chat. It comes too late to be its name in the room. */
  #signature = "";
  /** The frames of the opponent's latest turn that it has been sent. */
  #relayed: readonly string[] = [];
  /** It has drawn these already, so they are sent until they are decided. */
  #unanswered: { readonly action: Action; readonly n: number }[] = [];
  #moves = 0;
  #opponentConnected = true;
  /** Answers from before the latest retry are of no account. */
  #attempt = 0;

  protected override greet(): void {
    this.#shakeHands();
    this.playAnonymously({ seat: SEAT });
  }

  protected frame(frame: string): void {
    if (frame === "RESIGN") return this.leave();
    if (frame.startsWith("NAME:")) return void (this.#signature = frame.slice("NAME:".length));
    if (frame.startsWith("CHAT:")) return this.#say(frame.slice("CHAT:".length));
    const action = parseAction(frame);
    if (!action || this.#unanswered.length === MAX_UNANSWERED) return this.wire.fail(GARBAGE);
    const move = { action, n: ++this.#moves };
    this.#unanswered.push(move);
    this.#submit(move);
  }

  protected changed(
    { view, players, result }: Seated<View>,
    events: readonly Event[] | null,
  ): void {
    if (view === null) return;
    if (this.#stage === "waiting") {
      this.#stage = "playing";
      this.#send(`INIT:${swingLabel(players[1 - SEAT].name)}`);
      this.expectWithin(PROMPT_MS);
    }
    this.#relay(view);
    const opponent = players[1 - SEAT];
    if (!result && opponent.connected !== this.#opponentConnected) {
      const change = opponent.connected ? "change.returned" : "change.dropped";
      this.#tell(this.reader().t(change, { name: opponent.name }));
    }
    this.#opponentConnected = opponent.connected;
    if (events?.some(({ type }) => type === "forfeited")) {
      this.#tell("Uma peça ficou sem lugar, e este programa não joga sem as 24. A partida acabou.");
      this.leave();
    } else if (result) this.#conclude(result);
  }

  protected override hear(message: Chat | Notice): void {
    if (this.#stage !== "playing") return;
    if (message.type === "chat") this.#send(`CHAT:${message.from}: ${message.text}`);
    else this.#tell(message.message);
  }

  protected part(parting: Parting | null): void {
    if (this.#stage === "new") this.#shakeHands();
    if (parting?.turnedAway && this.#stage === "waiting") this.#send("ROOM_FULL");
    else if (parting) this.#tell(parting.words);
  }

  #shakeHands(): void {
    this.#stage = "waiting";
    this.#send("DARA_SERVER");
  }

  #say(signed: string): void {
    const prefix = `${this.#signature}: `;
    const text = signed.startsWith(prefix) ? signed.slice(prefix.length) : signed;
    this.request({ type: "say", text }, (answer) => {
      if (answer.type === "error" && this.#stage === "playing") this.#tell(answer.message);
    });
  }

  /** At once, without waiting for the last answer: the client closes right after a winning capture. */
  #submit(move: { readonly action: Action; readonly n: number }): void {
    const attempt = this.#attempt;
    this.request({ type: "act", ...move }, (answer) => {
      if (attempt !== this.#attempt) return;
      if (answer.type === "ok") {
        this.#unanswered = this.#unanswered.filter(({ n }) => n > move.n);
      } else if (PASSING.includes(answer.code) || move !== this.#unanswered[0]) {
        this.#attempt++;
        this.wire.setTimer("retry", RETRY_MS, () => {
          for (const move of this.#unanswered) this.#submit(move);
        });
      } else {
        this.leave({ ...answer, message: `${answer.message} Sem como desfazer, você perde.` });
      }
    });
  }

  /** Goes by the view rather than by events, so that a whole state after a gap serves as well. */
  #relay({ last }: View): void {
    if (!last || last.seat === SEAT) return;
    const { from, to, captured } = last;
    const turn = [from ? `MOVE:${point(from)},${point(to)}` : `PLACE:${point(to)}`];
    if (captured) turn.push(`CAPTURE:${point(captured)}`);
    for (const frame of turn.slice(turn[0] === this.#relayed[0] ? this.#relayed.length : 0)) {
      this.#send(frame);
    }
    this.#relayed = turn;
  }

  /** The client sees a last capture for itself, and has no other word for an end than `RESIGN`. */
  #conclude(result: Result): void {
    if (result.reason !== "two_pieces") {
      if (result.reason !== "resigned") this.#tell(describeOutcome(result, this.reader()));
      if (result.winners.includes(SEAT)) this.#send("RESIGN");
    }
    this.leave();
  }

  #tell(words: string): void {
    this.#send(`CHAT:Parlor: ${words}`);
  }

  #send(frame: string): void {
    this.wire.write(javaString(frame));
  }
}
