/** Flags of the commands that work on a data folder. */
import { parseArgs, type ParseArgsConfig } from "node:util";
import { UserError } from "../server/user_error.ts";

export const DATA_FLAGS = {
  data: { type: "string" },
  help: { type: "boolean", short: "h" },
} as const;

export function parseCommand<Config extends ParseArgsConfig>(
  command: string,
  config: Config,
): ReturnType<typeof parseArgs<Config>> {
  try {
    return parseArgs(config);
  } catch (error) {
    const [what] = (error as Error).message.split(/\.\s/);
    throw new UserError(`${what}. See parlor ${command} --help.`);
  }
}

export function dataFolder(flag: string | undefined): string {
  return flag ?? (Deno.env.get("PARLOR_DATA") || "./data");
}
