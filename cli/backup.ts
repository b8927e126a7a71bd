/** `parlor backup`: a checked copy of the database, made while the server runs. */
import { statSync } from "node:fs";
import { join } from "node:path";
import { backUp } from "../server/store/sqlite/backup.ts";
import { UserError } from "../server/user_error.ts";
import { DATA_FLAGS, dataFolder, parseCommand } from "./data_flags.ts";

const HELP = `Usage: parlor backup [--data DIR] <file or folder>

Copies the database as of one moment, whether or not the server runs, and checks the copy.
In a folder that exists, the copy is named by the time. No file is ever overwritten.

  --data DIR   the server's data folder (default: PARLOR_DATA, or ./data)

To restore: stop the server, move its data folder away, make an empty one in its place,
copy the backup into that as parlor.db, and start the server.`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseCommand("backup", {
    args,
    options: DATA_FLAGS,
    allowPositionals: true,
  });
  if (values.help) {
    console.log(HELP);
    return 0;
  }
  if (positionals.length !== 1 || positionals[0] === "") {
    throw new UserError("Name one file or folder to back up to. See parlor backup --help.");
  }
  const target = targetFile(positionals[0]);
  const { rooms, matches, accounts, bytes } = await backUp(dataFolder(values.data), target);
  console.log(`Wrote and checked ${target} (${Math.ceil(bytes / 1024)} KiB).`);
  console.log(`Open rooms: ${rooms}. Finished matches: ${matches}. Accounts: ${accounts}.`);
  return 0;
}

function targetFile(given: string): string {
  if (statSync(given, { throwIfNoEntry: false })?.isDirectory()) {
    return join(given, `parlor-${new Date().toISOString().replaceAll(/[-:]|\.\d+/g, "")}.db`);
  }
  if (/[/\\]$/.test(given)) throw new UserError(`There is no folder ${given}. Make it first.`);
  return given;
}
