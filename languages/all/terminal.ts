// Written by "deno task languages".
import pt from "../pt/terminal.ts";
import zh from "../zh/terminal.ts";

export default { pt, zh };
