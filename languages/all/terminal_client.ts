// Written by "deno task languages".
import pt from "../pt/terminal_client.ts";
import zh from "../zh/terminal_client.ts";

export default { pt, zh };
