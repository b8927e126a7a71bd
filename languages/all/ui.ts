// Written by "deno task languages".
import pt from "../pt/ui.ts";
import zh from "../zh/ui.ts";

export default { pt, zh };
