// Written by "deno task languages".
import pt from "../pt/terms.ts";
import zh from "../zh/terms.ts";

export default { pt, zh };
