/** The SSH port through the programs that people really use, with their usual options. */
import assert from "node:assert/strict";
import { ALGORITHMS } from "../../../server/transports/ssh/algorithms.ts";
import { WINDOW_BYTES } from "../../../server/transports/ssh/flow.ts";
import { liveServer, scratchFolder } from "../../support/live.ts";
import { needs } from "../../support/programs.ts";

const OPTIONS = { sshPort: 0, webPort: "off", adminPort: "off", rateLimit: 0 } as const;
const openSsh = needs("ssh", "openssh-client");
const paramiko = needs("__init__.py", "python3-paramiko", [
  "/usr/lib/python3/dist-packages/paramiko",
]);
/** Several windows of input, and then a line that shows that all of it was read. */
const SCRIPT = `${"\0".repeat(3 * WINDOW_BYTES)}\nsay 再见\nquit\n`;
const HEARD = /<ana>\S* 再见/;

/** Runs a program in a home of its own, with `SCRIPT` as its input. Gives all that it printed. */
async function run(program: string, args: string[]): Promise<string> {
  using home = scratchFolder();
  const child = new Deno.Command(program, {
    args,
    clearEnv: true,
    env: { HOME: home.path, PATH: Deno.env.get("PATH")!, TERM: "xterm" },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const typed = new Blob([SCRIPT]).stream().pipeTo(child.stdin).catch(() => {});
  const [{ stdout, stderr }] = await Promise.all([child.output(), typed]);
  return await new Blob([stdout, stderr]).text();
}

const ssh = (port: number, ...options: string[]) =>
  run("ssh", [
    ...["-F/dev/null", "-oStrictHostKeyChecking=no", "-oUserKnownHostsFile=/dev/null"],
    ...["-oPubkeyAuthentication=no", ...options, `-p${port}`, "ana@127.0.0.1"],
  ]);

const ciphersKept = () =>
  // @ts-expect-error: Deno's table of resources has no type.
  Object.values(Deno[Deno.internal].core.resources()).filter((name) => /cipher/i.test(`${name}`));

openSsh.test("ssh plays with compression, new keys, and each algorithm on offer", async () => {
  await using server = await liveServer(OPTIONS);
  const ways = [
    ["-C"],
    ["-C", "-tt"],
    ["-caes128-ctr", "-oRekeyLimit=4K"],
    ...ALGORITHMS.kex.map((name) => [`-oKexAlgorithms=${name}`]),
    ...ALGORITHMS.cipher.map((name) => [`-c${name}`]),
    ...ALGORITHMS.hmac.map((name) => ["-caes256-ctr", `-m${name}`]),
  ];
  for (const way of ways) assert.match(await ssh(server.ports.ssh, ...way), HEARD, `${way}`);
  await server.stop();
  assert.deepEqual(ciphersKept(), []);
});

openSsh.test("a key exchange that is slow or broken is not offered", async () => {
  await using server = await liveServer(OPTIONS);
  const unfit =
    "-oKexAlgorithms=diffie-hellman-group18-sha512,diffie-hellman-group-exchange-sha256,ecdh-sha2-nistp521";
  assert.match(await ssh(server.ports.ssh, unfit), /no matching key exchange/);
});

needs("plink", "putty-tools").test("PuTTY plays, with a terminal or compression too", async () => {
  await using server = await liveServer(OPTIONS);
  const to = ["-batch", "-hostkey", server.sshFingerprint!, "-P", `${server.ports.ssh}`];
  for (const way of [["-T"], ["-t", "-C"]]) {
    assert.match(await run("plink", [...to, ...way, "ana@127.0.0.1"]), HEARD);
  }
});

needs("dbclient", "dropbear-bin").test("Dropbear plays", async () => {
  await using server = await liveServer(OPTIONS);
  const args = ["-y", "-T", "-p", `${server.ports.ssh}`, "ana@127.0.0.1"];
  assert.match(await run("dbclient", args), HEARD);
});

paramiko.test("paramiko plays, with a key or with any password", async () => {
  await using server = await liveServer(OPTIONS);
  for (const proof of ["pkey=paramiko.ECDSAKey.generate(), compress=True", "password=''"]) {
    const program = `
import paramiko, sys
client = paramiko.SSHClient()
client.set_missing_host_key_policy(paramiko.AutoAddPolicy())
client.connect("127.0.0.1", ${server.ports.ssh}, "ana", ${proof})
shell = client.invoke_shell()
shell.sendall(sys.stdin.buffer.read())
sys.stdout.buffer.write(shell.makefile("rb").read())`;
    assert.match(await run("/usr/bin/python3", ["-c", program]), HEARD);
  }
});
