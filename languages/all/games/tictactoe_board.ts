// Written by "deno task languages".
import pt from "../../pt/games/tictactoe_board.ts";
import zh from "../../zh/games/tictactoe_board.ts";

export default { pt, zh };
