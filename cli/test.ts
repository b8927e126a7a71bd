/** `parlor test`: `deno test`, for files that import `parlor`. */
import { join } from "node:path";
import { z } from "zod";
import { parseFlags } from "./flags.ts";
import { PARLOR_FOLDER, userPath } from "./user_path.ts";

const USAGE = {
  synopsis: "parlor test [flags] [files or folders]",
  about: "Checks the types of a game's tests, and runs them: by default every *_test.ts from here.",
  maxArguments: Infinity,
  flags: {
    filter: z.string().optional().describe("Run only the tests whose names hold this"),
    noCheck: z.boolean().default(false).describe("Do not check types"),
  },
};

/** Enough for a test to start a server. */
const PERMISSIONS = ["--allow-net", "--allow-read", "--allow-write", "--allow-env", "--allow-sys"];

export async function run(args: string[]): Promise<number> {
  const parsed = parseFlags(args, USAGE);
  if (!parsed) return 0;
  const { flags: { filter, noCheck }, positionals } = parsed;
  const { code } = await new Deno.Command(Deno.execPath(), {
    cwd: userPath("."),
    args: [
      "test",
      `--config=${join(PARLOR_FOLDER, "deno.json")}`,
      ...PERMISSIONS,
      ...noCheck ? ["--no-check"] : [],
      ...filter === undefined ? [] : [`--filter=${filter}`],
      ...positionals.length > 0 ? positionals : ["."],
    ],
  }).spawn().status;
  return code;
}
