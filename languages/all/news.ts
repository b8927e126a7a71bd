// Written by "deno task languages".
import pt from "../pt/news.ts";
import zh from "../zh/news.ts";

export default { pt, zh };
