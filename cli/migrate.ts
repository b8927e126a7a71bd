/** `parlor migrate`: a single server's data folder, moved into a cluster's database. */
import { CONFIG_FLAGS } from "../server/node/config.ts";
import { transfer } from "../server/store/postgres/transfer.ts";
import { dumpFolder } from "../server/store/sqlite/dump.ts";
import { command } from "./flags.ts";
import { PATH_SETTINGS } from "./user_path.ts";

const FLAGS = {
  data: CONFIG_FLAGS.data,
  database: CONFIG_FLAGS.database.unwrap().describe("The URL of an empty PostgreSQL database"),
};

const USAGE = {
  synopsis: "parlor migrate [--data DIR] --database URL",
  about: "Copies all of a stopped server's data into PostgreSQL, or nothing if a step fails.\n" +
    "Running matches go on there. The data folder is left as it is.",
  flags: FLAGS,
  fromEnvironment: Object.keys(FLAGS),
  paths: PATH_SETTINGS,
};

export const run = command(USAGE, async ({ flags: { data, database } }) => {
  const { identities = 0, rooms = 0, matches = 0, ratings = 0, sanctions = 0 } = await transfer(
    dumpFolder(data),
    database,
  );
  console.log(
    `Copied ${data}. Players: ${identities}. Rooms, open or with a past match: ${rooms}. ` +
      `Finished matches: ${matches}. Ratings: ${ratings}. Bans and mutes: ${sanctions}.`,
  );
  console.log("Start each node with --database and --nats.");
});
