/** `parlor test`: `deno test`, for files that import `parlor`. */
import { join } from "node:path";
import { z } from "zod";
import { command } from "./flags.ts";
import { PARLOR_FOLDER, userPath } from "./user_path.ts";

const USAGE = {
  synopsis: "parlor test [flags] [files or folders]",
  about: "Runs a game's tests: by default every *_test.ts in this folder and below.",
  maxArguments: Infinity,
  flags: {
    filter: z.string().optional().describe("Run only the tests whose names hold this"),
    check: z.boolean().default(false).describe("Check types first, which is slow the first time"),
    watch: z.boolean().default(false).describe("Run them again at each save"),
    inspect: z.boolean().default(false).describe("Wait for a debugger, on port 9229"),
  },
};

/** Enough for a test to start a server. */
const PERMISSIONS = ["--allow-net", "--allow-read", "--allow-write", "--allow-env", "--allow-sys"];

export const run = command(USAGE, async ({ flags, positionals }) => {
  const { filter, check, watch, inspect } = flags;
  const tests = new Deno.Command(Deno.execPath(), {
    cwd: userPath("."),
    args: [
      "test",
      `--config=${Deno.env.get("PARLOR_DENO_JSON") ?? join(PARLOR_FOLDER, "deno.json")}`,
      ...PERMISSIONS,
      check ? "--check" : "--no-check",
      ...watch ? ["--watch"] : [],
      ...inspect ? ["--inspect-wait"] : [],
      ...filter === undefined ? [] : [`--filter=${filter}`],
      ...positionals.length > 0 ? positionals : ["."],
    ],
  }).spawn();
  // Watching has no end of its own, and must not outlive this process.
  if (Deno.build.os !== "windows") Deno.addSignalListener("SIGTERM", () => tests.kill());
  return (await tests.status).code;
});
