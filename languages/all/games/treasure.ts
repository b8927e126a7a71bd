// Written by "deno task languages".
import pt from "../../pt/games/treasure.ts";
import zh from "../../zh/games/treasure.ts";

export default { pt, zh };
