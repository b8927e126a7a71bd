import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** The folder that Parlor's own files are in. */
export const PARLOR_FOLDER: string = fileURLToPath(new URL("../", import.meta.url));

/** `deno task` moves to Parlor's folder, but a path is typed from where the user stands. */
export function userPath(typed: string): string {
  const origin = Deno.env.get("INIT_CWD");
  const moved = origin && origin !== Deno.cwd() && Deno.cwd() === realpathSync(PARLOR_FOLDER);
  return moved ? resolve(origin, typed) : typed;
}
