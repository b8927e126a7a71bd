import { getLogger } from "@logtape/logtape";
import { startLogging } from "../server/node/log.ts";
import { type Server, startServer } from "../server/node/start.ts";
import { banner } from "./banner.ts";
import { command } from "./flags.ts";
import { SERVE_FLAGS } from "./serve_flags.ts";
import { stopSignal } from "./stop_signal.ts";
import { PATH_SETTINGS } from "./user_path.ts";

const log = getLogger(["parlor", "serve"]);

const USAGE = {
  synopsis: "parlor serve [flags]",
  about: "Runs the game server. A port of 0 takes a free one, and off turns that listener off.",
  flags: SERVE_FLAGS,
  fromEnvironment: Object.keys(SERVE_FLAGS),
  paths: PATH_SETTINGS,
};

export const run = command(USAGE, async ({ flags: { logFormat, logLevel, ...config } }) => {
  startLogging({ format: logFormat, level: logLevel });

  const { promise: stopped, resolve: stop } = Promise.withResolvers<void>();
  stopSignal().then(stop);
  const starting = startServer(config);
  if (Deno.build.os !== "windows") onHangUp(starting, stop);

  const server = await starting;
  const { ports, recoveredRooms, sshFingerprint } = server;
  if (logFormat === "text") console.log(banner(config, server));
  else {
    const time = new Date().toISOString();
    const ready = { time, level: "info", message: "ready", ports, recoveredRooms };
    console.log(JSON.stringify(sshFingerprint ? { ...ready, sshFingerprint } : ready));
  }
  const error = await Promise.race([stopped, server.failure]);
  if (error) log.error("Stopping, since {error}", { error });
  else log.info("Stopping");
  await server.stop();
  return error ? 1 : 0;
});

/** SIGHUP asks for the certificate to be read again, unless it means that the terminal has closed. */
function onHangUp(starting: Promise<Server>, stop: () => void): void {
  const hadTerminal = Deno.stdout.isTerminal();
  Deno.addSignalListener("SIGHUP", async () => {
    if (hadTerminal && !Deno.stdout.isTerminal()) return stop();
    try {
      const server = await starting;
      await server.reloadCertificate();
      log.info(server.secure ? "Read the certificate again" : "SIGHUP: no certificate to read");
    } catch (error) {
      log.error("The old certificate stays: {error}", { error });
    }
  });
}
