// Written by "deno task languages".
import pt from "../pt/page.ts";
import zh from "../zh/page.ts";

export default { pt, zh };
