/** `parlor test`: `deno test`, for files that import `parlor`. */
import { join } from "node:path";
import { z } from "zod";
import { parseFlags } from "./flags.ts";
import { PARLOR_FOLDER, userPath } from "./user_path.ts";

const USAGE = {
  synopsis: "parlor test [flags] [files or folders]",
  about: "Runs a game's tests: by default every *_test.ts in this folder and below.",
  maxArguments: Infinity,
  flags: {
    filter: z.string().optional().describe("Run only the tests whose names hold this"),
    check: z.boolean().default(false).describe("Check types first, which is slow the first time"),
  },
};

/** Enough for a test to start a server. */
const PERMISSIONS = ["--allow-net", "--allow-read", "--allow-write", "--allow-env", "--allow-sys"];

export async function run(args: string[]): Promise<number> {
  const parsed = parseFlags(args, USAGE);
  if (!parsed) return 0;
  const { flags: { filter, check }, positionals } = parsed;
  const { code } = await new Deno.Command(Deno.execPath(), {
    cwd: userPath("."),
    args: [
      "test",
      `--config=${join(PARLOR_FOLDER, "deno.json")}`,
      ...PERMISSIONS,
      check ? "--check" : "--no-check",
      ...filter === undefined ? [] : [`--filter=${filter}`],
      ...positionals.length > 0 ? positionals : ["."],
    ],
  }).spawn().status;
  return code;
}
