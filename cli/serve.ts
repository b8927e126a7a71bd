import { getLogger } from "@logtape/logtape";
import { startLogging } from "../server/node/log.ts";
import { type Server, startServer } from "../server/node/start.ts";
import { banner } from "./banner.ts";
import { parseFlags } from "./flags.ts";
import { SERVE_FLAGS } from "./serve_flags.ts";
import { PATH_SETTINGS } from "./user_path.ts";

const log = getLogger(["parlor", "serve"]);

const STOP_SIGNALS: Deno.Signal[] = Deno.build.os === "windows"
  ? ["SIGINT"]
  : ["SIGINT", "SIGTERM"];

export async function run(args: string[]): Promise<number> {
  const parsed = parseFlags(args, {
    synopsis: "parlor serve [flags]",
    about: "Runs the game server. A port of 0 takes a free one, and off turns that listener off.",
    flags: SERVE_FLAGS,
    fromEnvironment: Object.keys(SERVE_FLAGS),
    paths: PATH_SETTINGS,
  });
  if (!parsed) return 0;
  const { logFormat, logLevel, ...config } = parsed.flags;
  startLogging({ format: logFormat, level: logLevel });

  // The listeners stay, since one Ctrl-C can arrive several times through a launcher.
  const { promise: signalled, resolve } = Promise.withResolvers<void>();
  for (const signal of STOP_SIGNALS) Deno.addSignalListener(signal, () => resolve());

  const starting = startServer(config);
  if (Deno.build.os !== "windows") onHangUp(starting, resolve);

  const server = await starting;
  const { ports, recoveredRooms, sshFingerprint } = server;
  if (logFormat === "text") console.log(banner(config, server));
  else {
    const time = new Date().toISOString();
    console.log(
      JSON.stringify({
        time,
        level: "info",
        message: "ready",
        ports,
        recoveredRooms,
        ...sshFingerprint && { sshFingerprint },
      }),
    );
  }
  const error = await Promise.race([signalled, server.failure]);
  if (error) log.error("Stopping, since {error}", { error });
  else log.info("Stopping");
  await server.stop();
  return error ? 1 : 0;
}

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
