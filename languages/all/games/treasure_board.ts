// Written by "deno task languages".
import pt from "../../pt/games/treasure_board.ts";
import zh from "../../zh/games/treasure_board.ts";

export default { pt, zh };
