/** `parlor backup`: a checked copy of the database, made while the server runs. */
import { statSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FLAGS } from "../server/node/config.ts";
import { backUp } from "../server/store/sqlite/backup.ts";
import { UserError } from "../server/node/user_error.ts";
import { command } from "./flags.ts";
import { PATH_SETTINGS, userPath } from "./user_path.ts";

const USAGE = {
  synopsis: "parlor backup [flags] <file or folder>",
  about: `Copies the database as of one moment, whether or not the server runs, and checks the copy.
In a folder that exists, the copy is named by the time. No file is ever overwritten.

To restore: stop the server, move its data folder away, make an empty one in its place,
copy the backup into that as parlor.db, and start the server.`,
  flags: { data: CONFIG_FLAGS.data },
  maxArguments: 1,
  fromEnvironment: ["data"],
  paths: PATH_SETTINGS,
};

export const run = command(USAGE, async ({ flags, positionals: [given] }) => {
  if (!given) {
    throw new UserError("Name one file or folder to back up to. See parlor backup --help.");
  }
  const target = targetFile(given);
  const { rooms, matches, accounts, bytes } = await backUp(flags.data, target);
  console.log(`Wrote and checked ${target} (${Math.ceil(bytes / 1024)} KiB).`);
  console.log(`Open rooms: ${rooms}. Finished matches: ${matches}. Accounts: ${accounts}.`);
});

function targetFile(given: string): string {
  const path = userPath(given);
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    return join(path, `parlor-${new Date().toISOString().replaceAll(/[-:]|\.\d+/g, "")}.db`);
  }
  if (/[/\\]$/.test(given)) throw new UserError(`There is no folder ${given}. Make it first.`);
  return path;
}
