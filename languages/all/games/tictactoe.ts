// Written by "deno task languages".
import pt from "../../pt/games/tictactoe.ts";
import zh from "../../zh/games/tictactoe.ts";

export default { pt, zh };
