/** The programs that stand around a cluster in production, each on loopback and a free port. */
import assert from "node:assert/strict";
import { freePort, ScratchServer, serverFolders } from "../../../server/cluster/scratch_servers.ts";
import { eventually, type testPostgres } from "../../server/cluster/servers.ts";
import type { TestNode } from "../../server/cluster/test_cluster.ts";
import type { JsonClient } from "../../support/json_client.ts";
import { scratchFolder } from "../../support/live.ts";
import { findProgram, needs } from "../../support/programs.ts";

export const withPgbouncer = needs("pgbouncer", "pgbouncer", serverFolders());
export const withHaproxy = needs("haproxy", "haproxy", serverFolders());

type Postgres = Awaited<ReturnType<typeof testPostgres>>;
const QUIET = { stdin: "null", stdout: "null", stderr: "piped" } as const;
/** PostgreSQL and PgBouncer will not run as root. */
const OWNER = Deno.uid() === 0 ? { uid: 65534, gid: 65534 } : undefined;

export function givenToServers(...paths: string[]) {
  for (const path of OWNER ? paths : []) Deno.chownSync(path, OWNER!.uid, OWNER!.gid);
}

function command(program: string, args: string[], cwd: string) {
  return new Deno.Command(findProgram(program, serverFolders())!, {
    ...QUIET,
    ...OWNER,
    args,
    cwd,
  });
}

function onPort(url: string, port: number) {
  return Object.assign(new URL(url), { port }).href;
}

function serverFolder(opened: AsyncDisposableStack) {
  const { path } = opened.use(scratchFolder());
  givenToServers(path);
  return path;
}

export async function standbyOf({ url }: Postgres, opened: AsyncDisposableStack) {
  const [folder, port] = [serverFolder(opened), freePort()];
  const copy = ["--dbname", url, "-D", "data", "--write-recovery-conf", "--no-sync", "-c", "fast"];
  const { success, stderr } = await command("pg_basebackup", copy, folder).output();
  assert.ok(success, new TextDecoder().decode(stderr));
  const args = ["-D", "data", "-h", "127.0.0.1", "-p", `${port}`, "-k", "", "-F"];
  const postgres = command("postgres", args, folder);
  const server = new ScratchServer(onPort(url, port), postgres, "ready to accept", "SIGINT");
  const promote = () => command("pg_ctl", ["promote", "-D", "data"], folder).output();
  return Object.assign(opened.use(await server.start()), { promote });
}

export async function pgbouncerFor({ url }: Postgres, opened: AsyncDisposableStack) {
  const [folder, port, target] = [serverFolder(opened), freePort(), new URL(url)];
  Deno.writeTextFileSync(`${folder}/users`, `"${target.username}" "${target.password}"\n`);
  Deno.writeTextFileSync(
    `${folder}/pgbouncer.ini`,
    `[databases]\n* = host=127.0.0.1 port=${target.port}
[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =
auth_type = scram-sha-256\nauth_file = users
pool_mode = transaction\ndefault_pool_size = 4\nserver_round_robin = 1\n`,
  );
  const pgbouncer = command("pgbouncer", ["pgbouncer.ini"], folder);
  return opened.use(
    await new ScratchServer(onPort(url, port), pgbouncer, "process up", "SIGTERM").start(),
  );
}

/** Puts a port in front of each of a server's. `options` are those of its `server` lines. */
export async function haproxyFor(
  ports: Record<string, number>,
  options: string,
  opened: AsyncDisposableStack,
) {
  const folder = serverFolder(opened);
  const fronts = Object.fromEntries(Object.keys(ports).map((name) => [name, freePort()]));
  const sections = Object.entries(ports).map(([name, port]) =>
    `listen ${name}\n bind 127.0.0.1:${fronts[name]}\n server one 127.0.0.1:${port} ${options}\n`
  );
  const defaults =
    "defaults\n mode tcp\n timeout connect 5s\n timeout client 1h\n timeout server 1h\n";
  Deno.writeTextFileSync(
    `${folder}/haproxy.cfg`,
    `global\n maxconn 100\n${defaults}${sections.join("")}`,
  );
  const haproxy = command("haproxy", ["-W", "-db", "-f", "haproxy.cfg"], folder);
  opened.use(await new ScratchServer("", haproxy, "Loading success", "SIGTERM").start());
  return fronts;
}

export function readiness(node: TestNode, code: string) {
  return eventually(async () => {
    const { status, body } = await node.admin("/readyz");
    return (status === 200 ? "ready" : body.error.code) === code;
  });
}

/** Ann, whose turn it is, and Bob, at tic-tac-toe in the room `den`, which Ann's node owns. */
export async function seatTwo(anns: TestNode, bobs = anns): Promise<[JsonClient, JsonClient]> {
  const [ann, bob] = [await anns.player("Ann"), await bobs.player("Bob")];
  await ann.ok("create", { game: "tictactoe", room: "den" });
  await bob.ok("join", { room: "den" });
  return [ann, bob];
}
