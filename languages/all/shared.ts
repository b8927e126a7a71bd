// Written by "deno task languages".
import pt from "../pt/shared.ts";
import zh from "../zh/shared.ts";

export default { pt, zh };
