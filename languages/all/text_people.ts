// Written by "deno task languages".
import pt from "../pt/text_people.ts";
import zh from "../zh/text_people.ts";

export default { pt, zh };
