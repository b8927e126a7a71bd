// Written by "deno task languages".
import pt from "../../pt/games/bombman_board.ts";
import zh from "../../zh/games/bombman_board.ts";

export default { pt, zh };
