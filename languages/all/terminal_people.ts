// Written by "deno task languages".
import pt from "../pt/terminal_people.ts";
import zh from "../zh/terminal_people.ts";

export default { pt, zh };
