/** Tic-tac-toe for the rivals, written for speed. Its updates have the fields of Parlor's. */

const LINES = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421];
const SYMBOLS = ["X", "O"];

export class PlainGame {
  readonly room: string;
  seq = 0;
  #board = ["...", "...", "..."];
  /** The cells of each seat, as bits. */
  #marks = [0, 0];
  readonly #score = [0, 0];
  #turn = 0;
  #round = 1;

  constructor(room: string) {
    this.room = room;
  }

  /** The update for both players, or null if the move is not legal. */
  play(seat: number, { row, col }: { row: number; col: number }): object | null {
    const line = this.#board[row];
    if (seat !== this.#turn || line?.[col] !== ".") return null;
    this.#board[row] = line.slice(0, col) + SYMBOLS[seat] + line.slice(col + 1);
    const marks = this.#marks[seat] |= 1 << (row * 3 + col);
    const won = LINES.some((cells) => (marks & cells) === cells);
    this.#turn = 1 - seat;
    if (won) this.#score[seat]++;
    if (won || (this.#marks[0] | this.#marks[1]) === 0o777) {
      this.#board = ["...", "...", "..."];
      this.#marks = [0, 0];
      this.#turn = this.#round++ % 2;
    }
    const view = {
      board: this.#board,
      turn: this.#turn,
      score: this.#score,
      symbols: SYMBOLS,
      round: this.#round,
      rounds: 1000,
    };
    const events = [{ type: "marked", seat, row, col }];
    return { type: "update", room: this.room, seq: ++this.seq, view, events };
  }
}
