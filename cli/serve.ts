import { getLogger } from "@logtape/logtape";
import { z } from "zod";
import { CONFIG_FLAGS } from "../server/config.ts";
import { startLogging } from "../server/log.ts";
import { startServer } from "../server/start.ts";
import { banner } from "./banner.ts";
import { parseFlags } from "./flags.ts";
import { userFile } from "./user_path.ts";

const log = getLogger(["parlor", "serve"]);

const FLAGS = {
  ...CONFIG_FLAGS,
  logFormat: z.enum(["text", "json"], "text or json").default("text").describe("text or json"),
  logLevel: z.enum(["debug", "info", "warning", "error"], "debug, info, warning or error")
    .default("info").describe("debug, info, warning or error"),
};

const STOP_SIGNALS: Deno.Signal[] = Deno.build.os === "windows"
  ? ["SIGINT"]
  : ["SIGINT", "SIGTERM"];

export async function run(args: string[]): Promise<number> {
  const parsed = parseFlags(args, {
    synopsis: "parlor serve [flags]",
    about: "Runs the game server. A port of 0 takes a free one, and off turns that listener off.",
    flags: FLAGS,
    fromEnvironment: Object.keys(FLAGS),
  });
  if (!parsed) return 0;
  const { logFormat, logLevel, ...config } = parsed.flags;
  startLogging({ format: logFormat, level: logLevel });

  // The listeners stay, since one Ctrl-C can arrive several times through a launcher.
  const { promise: signalled, resolve } = Promise.withResolvers<void>();
  for (const signal of STOP_SIGNALS) Deno.addSignalListener(signal, () => resolve());

  const server = await startServer({ ...config, game: config.game.map(userFile) });
  const { ports, recoveredRooms } = server;
  if (logFormat === "text") console.log(banner(config, server));
  else {
    const time = new Date().toISOString();
    console.log(JSON.stringify({ time, level: "info", message: "ready", ports, recoveredRooms }));
  }
  await signalled;
  log.info("Stopping");
  await server.stop();
  return 0;
}
