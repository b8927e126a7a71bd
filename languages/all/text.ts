// Written by "deno task languages".
import pt from "../pt/text.ts";
import zh from "../zh/text.ts";

export default { pt, zh };
