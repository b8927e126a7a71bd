/** A PostgreSQL and a NATS server of one's own on loopback, for trying a cluster out and testing it. */
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../node/user_error.ts";

const LOOPBACK = "127.0.0.1";
const DEBIAN_POSTGRES = "/usr/lib/postgresql";
const START_TIMEOUT_MS = 60_000;
const POLL_MS = 25;

/** Where Debian puts the two servers, which is not on everybody's PATH. */
export function serverFolders(): string[] {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const newestFirst = versions.sort((a, b) => Number(b) - Number(a));
  return [...newestFirst.map((version) => join(DEBIAN_POSTGRES, version, "bin")), "/usr/sbin"];
}

/** A server that can be stopped and started again, on the same port and data. */
export class ScratchServer {
  #running: { readonly child: Deno.ChildProcess; readonly ended: Promise<unknown> } | null = null;

  constructor(
    readonly url: string,
    private readonly command: Deno.Command,
    private readonly readyLine: string,
    private readonly stopSignal: Deno.Signal,
  ) {}

  get pid(): number | undefined {
    return this.#running?.child.pid;
  }

  async start(): Promise<this> {
    const child = this.command.spawn();
    let log = "";
    const reading = child.stderr.pipeThrough(new TextDecoderStream()).pipeTo(
      new WritableStream({ write: (text) => void (log = log.slice(-4000) + text) }),
    );
    // Should this process end with no time to wait for it.
    const stop = (): void => child.kill(this.stopSignal);
    addEventListener("unload", stop);
    const exited = child.status.then(() => {
      removeEventListener("unload", stop);
      this.#running = null;
    });
    const ended = Promise.all([exited, reading]);
    this.#running = { child, ended };
    for (const since = Date.now(); !log.includes(this.readyLine); await sleep(POLL_MS)) {
      if (this.#running && Date.now() - since < START_TIMEOUT_MS) continue;
      await this.stop("SIGKILL");
      throw new UserError(`A scratch server did not start:\n${log}`);
    }
    return this;
  }

  async stop(signal: Deno.Signal = this.stopSignal): Promise<void> {
    const running = this.#running;
    running?.child.kill(signal);
    await running?.ended;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }
}

/** Starts PostgreSQL with its data in `folder`, which is empty. `settings` are `name=value`. */
export async function scratchPostgres(
  folder: string,
  settings: readonly string[] = [],
): Promise<ScratchServer> {
  const [initdb, postgres] = ["initdb", "postgres"].map((name) => locate(name, "postgresql"));
  const owner = unprivilegedUser();
  const password = crypto.randomUUID();
  const [data, passwordFile] = [join(folder, "data"), join(folder, "password")];
  await Deno.writeTextFile(passwordFile, password, { mode: 0o600 });
  for (const path of owner ? [folder, passwordFile] : []) {
    await Deno.chown(path, owner!.uid, owner!.gid);
  }
  const options = { ...owner, ...QUIET, cwd: folder };
  const { success, stderr } = await new Deno.Command(initdb, {
    ...options,
    args: [
      ...["--pgdata", data, "--username=parlor", "--pwfile", passwordFile, "--no-sync"],
      ...["--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"],
    ],
  }).output();
  if (!success) throw new UserError(`initdb failed: ${new TextDecoder().decode(stderr)}`);

  const port = freePort();
  const where = [`listen_addresses=${LOOPBACK}`, `port=${port}`, "unix_socket_directories="];
  const args = ["-D", data, ...[...where, ...settings].flatMap((setting) => ["-c", setting])];
  return await new ScratchServer(
    `postgres://parlor:${password}@${LOOPBACK}:${port}/postgres`,
    new Deno.Command(postgres, { ...options, args }),
    "ready to accept connections",
    "SIGINT",
  ).start();
}

/** It asks for a password of its own, unless it is to be `anonymous`. */
export function scratchNats(
  flags: readonly string[] = [],
  { anonymous = false } = {},
): Promise<ScratchServer> {
  const [port, password] = [freePort(), crypto.randomUUID()];
  const args = [`--addr=${LOOPBACK}`, `--port=${port}`];
  if (!anonymous) args.push("--user=parlor", `--pass=${password}`);
  return new ScratchServer(
    `nats://${anonymous ? "" : `parlor:${password}@`}${LOOPBACK}:${port}`,
    new Deno.Command(locate("nats-server", "nats-server"), { ...QUIET, args: [...args, ...flags] }),
    "Server is ready",
    "SIGTERM",
  ).start();
}

export function freePort(): number {
  using listener = Deno.listen({ hostname: LOOPBACK, port: 0 });
  return listener.addr.port;
}

/** Detached, so that a Ctrl-C in the terminal does not stop them before the nodes that use them. */
const QUIET = { stdin: "null", stdout: "null", stderr: "piped", detached: true } as const;

function locate(program: string, aptPackage: string): string {
  const folders = [...(Deno.env.get("PATH") ?? "").split(delimiter), ...serverFolders()];
  const path = folders.map((folder) => join(folder, program)).find(existsSync);
  if (path) return path;
  throw new UserError(`Cannot find ${program}. On Debian: apt-get install ${aptPackage}`);
}

/** PostgreSQL will not run as root. */
function unprivilegedUser(): { uid: number; gid: number } | null {
  const id = (flag: string): number => Number(execFileSync("id", [flag, "nobody"]));
  return Deno.uid() === 0 ? { uid: id("-u"), gid: id("-g") } : null;
}
