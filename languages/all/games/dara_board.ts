// Written by "deno task languages".
import pt from "../../pt/games/dara_board.ts";
import zh from "../../zh/games/dara_board.ts";

export default { pt, zh };
