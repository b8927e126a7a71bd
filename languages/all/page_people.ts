// Written by "deno task languages".
import pt from "../pt/page_people.ts";
import zh from "../zh/page_people.ts";

export default { pt, zh };
