// Written by "deno task languages".
import pt from "../pt/tournaments.ts";
import zh from "../zh/tournaments.ts";

export default { pt, zh };
