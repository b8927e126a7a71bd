// Written by "deno task languages".
import pt from "../pt/ssh.ts";
import zh from "../zh/ssh.ts";

export default { pt, zh };
