// Written by "deno task languages".
import pt from "../pt/classic.ts";
import zh from "../zh/classic.ts";

export default { pt, zh };
