// Rules from an npm package. The state is plain JSON, so each call sets the position up anew.
import { Chess, type Move } from "npm:chess.js@1.4.0";
import { defineGame, refuse, z } from "parlor";
import { strings } from "./strings.ts";

const square = z.string().regex(/^[a-h][1-8]$/);
const action = z.object({
  from: square,
  to: square,
  promotion: z.enum(["q", "r", "b", "n"]).optional(),
});
export type Action = z.infer<typeof action>;

export interface View {
  readonly fen: string;
  /** The seat that has the white pieces. */
  readonly white: number;
  readonly last: Action | null;
}

export interface Moved {
  readonly seat: number;
  /** In algebraic notation, such as `Nf3`. */
  readonly san: string;
}

interface State extends View {
  /** The positions since the last capture or pawn move. A FEN alone cannot show a repetition. */
  readonly positions: readonly string[];
}

const WORTH = { p: 1, n: 3, b: 3, r: 5, q: 9, k: 0 };

const turn = ({ fen, white }: State) => fen.includes(" w ") ? white : 1 - white;
const positionOf = (fen: string) => fen.split(" ", 4).join(" ");
const actionOf = ({ from, to, promotion }: Move) =>
  ({ from, to, ...promotion && { promotion } }) as Action;

/** Plays a move on the board. chess.js throws if it is illegal. */
function tryMove(chess: Chess, move: Action | string): Move | null {
  try {
    const made = chess.move(move);
    // It takes `--` for passing, which is no move in a match.
    return made.from === made.to ? null : made;
  } catch {
    return null;
  }
}

export default defineGame({
  id: "chess",
  version: 1,
  seats: { min: 2, max: 2 },
  action,
  openInformation: true,
  hides: "nothing",

  setup({ arrivals, previous, random }) {
    const fen = new Chess().fen();
    // In a rematch the loser begins, and after a draw a coin decides.
    const white = previous ? 1 - (previous.winners[0] ?? random.int(2)) : arrivals[0]!;
    return { state: { fen, white, last: null, positions: [positionOf(fen)] } as State };
  },
  turn,
  legal: ({ fen }) => new Chess(fen).moves({ verbose: true }).map(actionOf),

  apply(state, action, { seat }) {
    const chess = new Chess(state.fen);
    const move = tryMove(chess, action);
    if (!move) {
      const promotes = tryMove(chess, { ...action, promotion: "q" });
      return refuse("illegal_action", promotes ? "promote" : "illegal", action);
    }
    const earlier = move.captured || move.piece === "p" ? [] : state.positions;
    const positions = [...earlier, positionOf(move.after)];
    return {
      state: { ...state, fen: move.after, last: actionOf(move), positions },
      events: [{ seat, san: move.san }],
    };
  },

  view: ({ fen, white, last }): View => ({ fen, white, last }),

  result(state) {
    const chess = new Chess(state.fen);
    if (chess.isCheckmate()) return { winners: [1 - turn(state)], reason: "checkmate" };
    const times = state.positions.filter((one) => one === state.positions.at(-1)).length;
    const reason = chess.isStalemate() && "stalemate" ||
      chess.isInsufficientMaterial() && "material" ||
      chess.isDrawByFiftyMoves() && "fifty_moves" ||
      times >= 3 && "repetition";
    return reason ? { winners: [], reason } : null;
  },

  // A bare king cannot give mate, so it does not win on time.
  forfeit({ fen, white }, seat, reason) {
    const rival = seat === white ? "b" : "w";
    const pieces = new Chess(fen).board().flat().filter((piece) => piece?.color === rival);
    return reason === "timeout" && pieces.length === 1
      ? { winners: [], reason: "bare_king" }
      : null;
  },

  bot: {
    // It looks one move ahead: it mates if it can, and weighs what it takes against what it risks.
    *think({ fen }, { level, random }) {
      let best = { move: null as Move | null, worth: -Infinity };
      for (const move of random.shuffle(new Chess(fen).moves({ verbose: true }))) {
        if (level === "easy" || move.san.endsWith("#")) return actionOf(move);
        const after = new Chess(move.after);
        const gain = WORTH[move.captured ?? "k"] + WORTH[move.promotion ?? "k"];
        const worth = gain - (after.isAttacked(move.to, after.turn()) ? WORTH[move.piece] : 0);
        if (worth > best.worth) best = { move, worth };
        yield;
      }
      return best.move && actionOf(best.move);
    },
  },

  text: {
    draw({ fen, white }, { seat, t, paint }) {
      const chess = new Chess(fen);
      const facing = <T>(items: T[]) => seat === 1 - white ? items.toReversed() : items;
      const ranks = chess.board().map((rank, row) =>
        `${8 - row}  ` +
        facing(rank).map((piece) =>
          !piece
            ? "."
            : piece.color === "w"
            ? paint("bold", piece.type.toUpperCase())
            : paint("cyan", piece.type)
        ).join(" ")
      );
      const notes = [
        seat !== null && (seat === white ? "play.w" : "play.b"),
        chess.inCheck() && "check",
      ];
      return [
        ...facing(ranks),
        `   ${facing([..."abcdefgh"]).join(" ")}`,
        ...notes.flatMap((key) => key ? t(key) : []),
      ];
    },
    parse(line, { fen }, _seat, typed = line) {
      const [, from, to, promotion] = line.match(/^([a-h][1-8])[ -]?([a-h][1-8]) ?([qrbn])?$/) ??
        [];
      if (from) return { actions: [{ from, to, ...promotion && { promotion } } as Action] };
      // Case matters only where it tells a pawn's bxc3 from a bishop's Bxc3.
      const chess = new Chess(fen);
      const plain = (san: string) => san.toLowerCase().replace(/[+#=]/g, "");
      const alike = chess.moves({ verbose: true }).find(({ san }) => plain(san) === plain(line));
      const move = !line.startsWith("bx") && alike || tryMove(chess, typed);
      if (move) return { actions: [actionOf(move)] };
      // What looks like a move goes on to be refused as one, and not as an unknown command.
      const [, goal] =
        line.match(/^(?:[kqrbn][a-h]?[1-8]?x?|[a-h]x)?([a-h][1-8])=?[qrbn]?[+#]?$/) ?? [];
      return goal ? { actions: [{ from: goal, to: goal }] } : null;
    },
    format: ({ from, to, promotion = "" }) => from + to + promotion,
    describe: ({ seat, san }: Moved, { names, t }) => t("moved", { name: names[seat]!, san }),
  },
  strings,
  board: new URL("./board.tsx", import.meta.url),
});
