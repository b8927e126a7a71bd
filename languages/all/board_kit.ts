// Written by "deno task languages".
import pt from "../pt/board_kit.ts";
import zh from "../zh/board_kit.ts";

export default { pt, zh };
