// Written by "deno task languages".
import pt from "../pt/core.ts";
import zh from "../zh/core.ts";

export default { pt, zh };
