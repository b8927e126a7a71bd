import { fileURLToPath } from "node:url";
import { assembleServer, type ServerOptions, type Substitutes } from "../../server/node/start.ts";
import { JsonClient } from "./json_client.ts";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** deno.json names no lock file, so a Deno that a test starts is given it. */
export const LOCKED = `--lock=${ROOT}deno.lock`;

/** The permissions that `parlor serve` runs with. */
const PERMISSIONS = ["net", "read", "write", "env", "sys"].map((name) => `--allow-${name}`);

/** A folder that goes when the test ends. */
export function scratchFolder() {
  const path = Deno.makeTempDirSync({ prefix: "parlor-test-" });
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}

/** Makes JSON clients, and closes them at the end. */
function clientsOf(port: () => number) {
  const clients: JsonClient[] = [];
  const connect = async () => {
    const client = await JsonClient.connect(port());
    clients.push(client);
    return client;
  };
  const player = async (name: string, fields: object = {}) => {
    const client = await connect();
    await client.ok("hello", { name, ...fields });
    return client;
  };
  return { connect, player, closeClients: () => Promise.all(clients.map((c) => c.close())) };
}

/** A real server in this process, on free ports, with SQLite in a scratch folder unless given one. */
export async function liveServer(options: ServerOptions = {}, substitutes: Substitutes = {}) {
  const scratch = scratchFolder();
  const data = options.data ?? scratch.path;
  const free = { port: 0, jsonPort: 0, webPort: 0, adminPort: 0 };
  const { server, core } = await assembleServer({ ...free, ...options, data }, substitutes)
    .catch((error) => {
      scratch[Symbol.dispose]();
      throw error;
    });
  const ports = server.ports as Record<string, number>;
  const clients = clientsOf(() => ports.json);
  return {
    ...server,
    ...clients,
    ports,
    core,
    data,
    async [Symbol.asyncDispose]() {
      await server.stop();
      await clients.closeClients();
      scratch[Symbol.dispose]();
    },
  };
}

type ChildOptions = Deno.CommandOptions & { denoFlags?: string[] };

/** `parlor` as a child process, with a user's permissions. */
export function parlorCommand(args: string[], { denoFlags = [], ...options }: ChildOptions = {}) {
  return new Deno.Command(Deno.execPath(), {
    args: ["run", "--quiet", LOCKED, ...PERMISSIONS, ...denoFlags, `${ROOT}main.ts`, ...args],
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
    ...options,
    env: { NO_COLOR: "1", ...options.env },
  });
}

/** Runs `parlor` to its end. */
export async function runParlor(args: string[], options: Deno.CommandOptions = {}) {
  const { code, stdout, stderr } = await parlorCommand(args, options).output();
  return {
    code,
    stdout: new TextDecoder().decode(stdout),
    stderr: new TextDecoder().decode(stderr),
  };
}

export const FREE_PORTS = ["--port=0", "--json-port=0", "--web-port=0", "--admin-port=0"];

/** `parlor serve` as a child process on free ports. Later flags override earlier ones. */
export function serveProcess(
  data: string,
  flags: string[] = [],
  options: ChildOptions = {},
) {
  const args = ["serve", ...FREE_PORTS, "--log-format=json", "--data", data, ...flags];
  return whenReady(parlorCommand(args, options).spawn());
}

/** Waits for the `ready` line of a server that was started with `--log-format json`. */
export async function whenReady(child: Deno.ChildProcess) {
  const output = { stdout: "", stderr: "" };
  const { promise: firstLine, resolve } = Promise.withResolvers<string | null>();
  const reading = (["stdout", "stderr"] as const).map(async (name) => {
    for await (const text of child[name].pipeThrough(new TextDecoderStream())) {
      output[name] += text;
      if (output.stdout.includes("\n")) resolve(output.stdout.split("\n")[0]);
    }
  });
  let running = true;
  const ended = Promise.all([child.status.finally(() => running = false), ...reading])
    .then(([status]) => status);
  ended.then(() => resolve(null));
  const line = await firstLine;
  if (line === null) throw new Error(`The server ended before it was ready: ${output.stderr}`);

  const ready = JSON.parse(line);
  const clients = clientsOf(() => ready.ports.json);
  const kill = (signal: Deno.Signal = "SIGKILL") => {
    if (running) child.kill(signal);
    return ended;
  };
  return {
    ...clients,
    ready,
    ports: ready.ports as Record<string, number>,
    pid: child.pid,
    output,
    kill,
    ended,
    async [Symbol.asyncDispose]() {
      await kill();
      await clients.closeClients();
    },
  };
}
