// Written by "deno task languages".
import pt from "../../pt/games/battleship.ts";
import zh from "../../zh/games/battleship.ts";

export default { pt, zh };
