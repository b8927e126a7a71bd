/** The command line. A command's code is loaded only when it is run. */
import { suggestion } from "./cli/flags.ts";
import manifest from "./deno.json" with { type: "json" };
import { UserError } from "./server/node/user_error.ts";

interface Command {
  readonly about: string;
  load(): Promise<{ run(args: string[]): Promise<number> }>;
}

const COMMANDS = new Map<string, Command>([
  ["serve", { about: "Run the game server", load: () => import("./cli/serve.ts") }],
  ["play", { about: "Play in a full-screen terminal", load: () => import("./cli/play.ts") }],
  ["robot", { about: "Check a server's rules, or load it", load: () => import("./cli/robot.ts") }],
  ["new", { about: "Write a new game to start from", load: () => import("./cli/new.ts") }],
  ["dev", {
    about: "Work on a game, reloading it at each save",
    load: () => import("./cli/dev.ts"),
  }],
  ["test", { about: "Run a game's tests", load: () => import("./cli/test.ts") }],
  ["replay", { about: "Show, export or verify a match", load: () => import("./cli/replay.ts") }],
  ["backup", { about: "Copy the database, safely", load: () => import("./cli/backup.ts") }],
  ["migrate", { about: "Move the data into PostgreSQL", load: () => import("./cli/migrate.ts") }],
  ["cluster", { about: "Try a cluster on this machine", load: () => import("./cli/cluster.ts") }],
]);

const HELP = [
  "Usage: parlor <command> [flags]",
  "",
  "A multiplayer game server, played from any terminal or browser.",
  "",
  ...COMMANDS.entries().map(([name, { about }]) => `  ${name.padEnd(10)} ${about}`),
  "",
  "parlor <command> --help lists a command's flags.",
].join("\n");

async function main([name = "--help", ...args]: string[]): Promise<number> {
  const command = COMMANDS.get(name);
  if (command) return await (await command.load()).run(args);
  if (["--help", "-h", "help"].includes(name)) console.log(HELP);
  else if (["--version", "-v"].includes(name)) console.log(manifest.version);
  else throw new UserError(`There is no command ${name}.${suggestion(name, [...COMMANDS.keys()])}`);
  return 0;
}

// Past a limit on file size a write then fails, as on a full disk, instead of killing the process.
if (Deno.build.os !== "windows") Deno.addSignalListener("SIGXFSZ", () => {});

try {
  Deno.exit(await main(Deno.args));
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  console.error("parlor: %s", error.message);
  Deno.exit(1);
}
