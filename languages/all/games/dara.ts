// Written by "deno task languages".
import pt from "../../pt/games/dara.ts";
import zh from "../../zh/games/dara.ts";

export default { pt, zh };
