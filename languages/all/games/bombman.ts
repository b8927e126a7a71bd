// Written by "deno task languages".
import pt from "../../pt/games/bombman.ts";
import zh from "../../zh/games/bombman.ts";

export default { pt, zh };
