// Written by "deno task languages".
import pt from "../../pt/games/battleship_board.ts";
import zh from "../../zh/games/battleship_board.ts";

export default { pt, zh };
