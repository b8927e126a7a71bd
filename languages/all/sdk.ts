// Written by "deno task languages".
import pt from "../pt/sdk.ts";
import zh from "../zh/sdk.ts";

export default { pt, zh };
