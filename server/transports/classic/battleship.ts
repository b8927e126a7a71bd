/** The wire of Trololozes/BatalhaNaval. */
import type { Buffer } from "node:buffer";
import type { ShipKind } from "../../../games/battleship/fleet.ts";
import type { Event, Shot, View } from "../../../games/battleship/schema.ts";
import { type Cell, sameCell } from "../../../games/kit/grid.ts";
import { ClassicCodec, type Parting, type Seated } from "./classic_codec.ts";
import { type Cut, GARBAGE } from "./frame_reader.ts";

/** How long a column waits for another digit. */
const SETTLE_MS = 200;
/** The client takes one `#` from each read, so it must be given time to read each write alone. */
const WRITE_GAP_MS = 80;
/** It reads into 256 bytes, and prints them as a C string. */
const MAX_WRITE_BYTES = 255;
/** Enough to see past two numbers of C's `int`, and whatever follows them. */
const LOOKAHEAD_BYTES = 40;

const SHIP_NAMES: Record<ShipKind, string> = {
  torpedo_boat: "Torpedeiro",
  aircraft_carrier: "Porta Avioes",
  submarine: "Submarino",
  battleship: "Couracado",
};
const GAME_OVER = "-- Server desligando... Fim de jogo!\n";

/**
 * A column ends at a pause, or at what is no digit. If that is the next shot's `*`, the column takes
 * two of the digits before it, or one if only two are there, and the next row takes the rest.
 */
export function cutShot(bytes: Buffer, settled: boolean): Cut {
  const text = bytes.toString("latin1", 0, LOOKAHEAD_BYTES);
  if (/^[ \t\r\n]/.test(text)) return { frame: null, length: 1 };
  if (/^-?(\d{1,10}(\*-?)?)?$/.test(text)) return null;
  if (!settled && /^-?\d{1,10}\*-?\d{1,12}$/.test(text)) return { settlesInMs: SETTLE_MS };
  const [frame] = /^-?\d{1,10}\*-?(\d{1,2}(?=\d{1,10}\*)|\d{1,12}(?![\d*]))/.exec(text) ?? [];
  return frame ? { frame, length: frame.length } : GARBAGE;
}

function shotLine({ row, col }: Cell, outcome: string): string {
  return `-- [${row}x${col}] -> ${outcome}\n`;
}

function outcomeOf({ ship, outcome }: Shot): string {
  return ship
    ? `${SHIP_NAMES[ship]}! - ${outcome === "sunk" ? "Afundado" : "Atingido"}!`
    : "Splash";
}

function inWrites(lines: readonly string[]): string[] {
  const writes = [""];
  for (const line of lines) {
    if (writes.at(-1)!.length + line.length > MAX_WRITE_BYTES) writes.push(line);
    else writes[writes.length - 1] += line;
  }
  return writes;
}

export default class BattleshipCodec extends ClassicCodec<View, Event> {
  protected readonly language = "pt";
  protected readonly anonymous = "Jogador";
  protected readonly framing = cutShot;
  /** What it was told that it is. That cannot be taken back when its seat changes. */
  #number: number | null = null;
  #begun = false;
  #shotsTold = 0;
  #turnTold: number | null = null;
  #awayTold: number | undefined;
  /** A match has only so many shots and turns, and nothing else waits here. */
  readonly #unsent: string[] = [];
  #inGap = false;
  #over = false;

  protected override greet(): void {
    this.playAnonymously();
  }

  protected frame(frame: string): void {
    const [row, col] = frame.split("*").map(Number);
    this.request({ type: "act", action: { type: "fire", row, col } }, (answer) => {
      const { view, seat } = this.room!;
      if (answer.type === "ok" || view?.turn !== seat || this.#unsent.length > 0) return;
      // The turn is still its own, and only being told so makes it ask its player again.
      const repeated = view.shots.some((shot) => sameCell(shot, { row, col }));
      const why = repeated ? shotLine({ row, col }, "Ja dispararam aqui... entao, Splash") : "";
      this.#send(why + this.#turnLine(view, seat));
    });
  }

  protected changed(
    { view, seat, status, players }: Seated<View>,
    events: readonly Event[] | null,
  ): void {
    if (this.#number === null) {
      this.#number = seat + 1;
      this.#send(`-- Connection Successfull!!\n-- You are Player#${this.#number}\n`);
      this.#send("-- Aguardando jogadores...\n");
    }
    // The update that begins a match comes before the state that tells the seat, once closed up.
    if (status === "waiting" || view === null || this.#over) return;

    const opening = this.#begun ? "" : "-- Shall we play a game?\n";
    const shots = view.shots.slice(this.#shotsTold);
    const lines = shots.map((shot) => shotLine(shot, outcomeOf(shot)));
    this.#begun = true;
    this.#shotsTold = view.shots.length;
    if (view.turn === null) return this.#conclude(view, [opening, ...lines]);

    const skipped = events?.some(({ type }) => type === "skipped");
    if (lines.length === 0 && (view.turn !== this.#turnTold || skipped)) lines.push("");
    for (const [index, line] of lines.entries()) {
      const next = shots[index + 1]?.seat ?? view.turn;
      this.#send((index === 0 ? opening : "") + line + this.#turnLine(view, next));
    }
    this.#turnTold = view.turn;
    // With no `#`, and never on its own turn, since any write then makes it ask for a shot again.
    const away = players.find((other) =>
      other.seat === view.turn && other.seat !== seat && !other.connected
    );
    if (away && away.seat !== this.#awayTold) {
      this.#send(`-- Jogador ${this.#numberOf(away.seat)} desconectado, aguardando...\n`);
    }
    this.#awayTold = away?.seat;
  }

  protected override roomClosed(): void {
    if (!this.#over) this.leave();
  }

  protected part(parting: Parting | null): void {
    const refused = parting?.turnedAway && this.#number === null;
    if (refused) return this.wire.write("-- Numero maximo de conexoes atingido, sorry\n");
    if (!this.#over || this.#unsent.length > 0) this.wire.write(GAME_OVER);
    this.#unsent.length = 0;
  }

  /** Seats count from 1, except that the client keeps its number and swaps with whoever has it. */
  #numberOf(seat: number): number {
    const own = this.room!.seat;
    return seat === own ? this.#number! : seat + 1 === this.#number ? own + 1 : seat + 1;
  }

  #turnLine({ players }: View, seat: number): string {
    const { score, left } = players[seat];
    return `== Player#${this.#numberOf(seat)} (Pontuacao: ${score} | Tiros: ${left})\n`;
  }

  #conclude({ players }: View, lastLines: readonly string[]): void {
    const scores = players.map(({ seat, score }) => ({ number: this.#numberOf(seat), score }))
      .sort((a, b) => a.number - b.number)
      .map(({ number, score }) => `-- Player#${number} -> ${score} pontos\n`);
    // It takes the first `#` of a write for the turn, so its own line must begin none.
    const own = `#${this.#number} `;
    const [first, ...others] = scores.filter((line) => !line.includes(own));
    const safely = [first, ...scores.filter((line) => line.includes(own)), ...others].filter(
      Boolean,
    );
    const inOrder = inWrites([...lastLines, ...scores, GAME_OVER]);
    const misleads = inOrder.some((write) => write.startsWith(own, write.indexOf("#")));
    this.#over = true;
    this.#send(...misleads ? inWrites([...lastLines, ...safely, GAME_OVER]) : inOrder);
  }

  #send(...writes: string[]): void {
    this.#unsent.push(...writes);
    if (!this.#inGap) this.#writeNext();
  }

  #writeNext(): void {
    const write = this.#unsent.shift();
    this.#inGap = write !== undefined;
    if (write === undefined) return;
    this.wire.write(write);
    if (this.#over && this.#unsent.length === 0) return this.leave();
    this.wire.setTimer("gap", WRITE_GAP_MS, () => this.#writeNext());
  }
}
