// deno-lint-ignore-file no-explicit-any
import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import ssh2 from "ssh2";
import { loadHostKey } from "../../../server/transports/ssh/host_key.ts";
import { listenSsh } from "../../../server/transports/ssh/mod.ts";
import { chatter } from "../../support/chatter.ts";
import { liveServer, scratchFolder } from "../../support/live.ts";
import { needs } from "../../support/programs.ts";
import { inTmux } from "../../support/tmux.ts";
import { eventually, withServers } from "../cluster/servers.ts";
import { testCluster } from "../cluster/test_cluster.ts";

const { test } = needs("ssh", "openssh-client");
const OPTIONS = { sshPort: 0, webPort: "off", rateLimit: 0 } as const;
const password = "open sesame";

async function run(program: string, args: string[], input = "") {
  const piped = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  const child = new Deno.Command(program, { args, ...piped }).spawn();
  await ReadableStream.from([new TextEncoder().encode(input)]).pipeTo(child.stdin).catch(() => {});
  const { code, stdout, stderr } = await child.output();
  return { code, text: new TextDecoder().decode(stdout), errors: new TextDecoder().decode(stderr) };
}

/** Someone's `~/.ssh`, with a key of each of these types. */
async function keyring(...types: string[]) {
  const folder = scratchFolder();
  for (const type of types) {
    await run("ssh-keygen", ["-q", "-t", type, "-N", "", "-f", `${folder.path}/${type}`]);
  }
  const args = (port: number, name: string, keys = types) => [
    ...["-F", "/dev/null", "-p", String(port), "-l", name],
    ...[
      "IdentitiesOnly=yes",
      "IdentityAgent=none",
      "StrictHostKeyChecking=accept-new",
      "LogLevel=ERROR",
    ]
      .map((option) => `-o${option}`),
    `-oUserKnownHostsFile=${folder.path}/known`,
    ...keys.length > 0
      ? keys.map((key) => `-i${folder.path}/${key}`)
      : ["-oPubkeyAuthentication=no"],
    "127.0.0.1",
  ];
  const script = (port: number, name: string, lines: string, keys = types) =>
    run("ssh", ["-T", ...args(port, name, keys)], lines);
  return { ...folder, args, script };
}

test("ssh's locale chooses the language, from the first word on", async () => {
  await using server = await liveServer(OPTIONS);
  using keys = await keyring();
  const greeting = async (name: string, env: string) =>
    (await run("ssh", ["-T", `-oSetEnv=${env}`, ...keys.args(server.ports.ssh, name)], "quit\n"))
      .text;
  assert.match(await greeting("li", "LANG=zh_CN.UTF-8"), /^欢迎[^]*你好，li/);
  assert.match(await greeting("ana", "LC_ALL=pt_BR.UTF-8 LANG=zh_CN.UTF-8"), /Olá, ana/);
  assert.match(await greeting("luc", "LANG=fr_FR.UTF-8"), /Hello, luc/);
});

test("ssh is in the lobby at once, in Chinese, and follows its window through a match", async () => {
  await using server = await liveServer(OPTIONS);
  using keys = await keyring();
  const bo = await server.player("Bo");
  await using user = await inTmux(() => `ssh ${keys.args(server.ports.ssh, "李明").join(" ")}`);
  await user.see(/Hello, 李明\.[^]*>$/);
  await user.write("say 现在");
  await user.see(/> say 现在$/);
  await bo.ok("say", { text: "ping" });
  await user.see(/<Bo> ping\n> say 现在$/);
  await user.type("在哪", /<李明> 现在在哪/);
  await user.tmux("resize-window", "-x", "30", "-y", "24");
  await user.type(
    "say one two three four five six seven",
    /<李明> one two three four\n {2}five six seven/,
  );
  await user.tmux("resize-window", "-x", "80", "-y", "24");
  await user.type("create treasure", /Type start/);
  await user.type("start", /q: leave/);
  await user.type("q", /back in the lobby[^]*>$/);
  await user.press("C-d");
  await user.see(/\[exit 0\]/);
  assert.equal(server.core.gate.byTransport.get("ssh"), 0);
});

test("a remembered key signs in, also after a restart, and anyone else needs the password", async () => {
  using data = scratchFolder();
  using ana = await keyring("ed25519", "ecdsa", "rsa");
  await using first = await liveServer({ ...OPTIONS, data: data.path });
  const port = first.ports.ssh;
  const registered = await ana.script(port, "ana", `register ${password}\n`, ["rsa"]);
  assert.match(registered.text, /Hello, ana[^]*Type remember/);
  assert.ok(!registered.text.includes("\x1b"));
  const remembered = await ana.script(port, "ana", `${password}\nremember\nquit\n`, ["rsa"]);
  assert.match(remembered.text, /Give its password[^]*Welcome back[^]*now signs you in/);
  await first.stop();

  await using server = await liveServer({ ...OPTIONS, data: data.path, sshPort: port });
  const { text: known } = await run("ssh-keygen", ["-lf", `${ana.path}/known`]);
  assert.ok(known.includes(server.sshFingerprint!), known);
  // The remembered key is the last that is offered.
  assert.doesNotMatch((await ana.script(port, "ANA", "profile\n")).text, /password|your name/i);
  for (const keys of [["ed25519"], []]) {
    const { text } = await ana.script(port, "ana", "a wrong guess\n\n", keys);
    assert.match(text, /Give its password[^]*Wrong name or password[^]*What is your name/);
  }
  await ana.script(port, "ana", "forget\n");
  assert.match((await ana.script(port, "ana", "")).text, /Give its password/);
});

test("a key is a device: it needs the password, is listed once, and what ends stays ended", async () => {
  await using server = await liveServer(OPTIONS);
  using keys = await keyring("ed25519", "ecdsa");
  const as = async (name: string, key: string, lines: string) =>
    (await keys.script(server.ports.ssh, name, lines, [key])).text;
  const tokensIn = (text: string) => text.match(/(?<=resume )\w{16}/g)!;
  const works = async (token: string) =>
    (await (await server.connect()).request({ type: "resume", token, share: true })).type === "ok";
  const ana = await server.player("ana");
  await ana.ok("register", { password });
  const listedKeys = async () =>
    (await ana.ok("devices")).items.filter(({ label }: any) => label?.startsWith("SSH SHA256:"));

  const stolen = await as("eve", "ecdsa", `resume ${ana.token}\nremember\na wrong guess\n\n`);
  assert.match(stolen, /Password:[^]*Cancelled/);
  assert.deepEqual(await listedKeys(), []);

  const remember = () => as("ana", "ed25519", `${password}\nremember\n`);
  const [first] = tokensIn(await remember());
  const [quitted] = tokensIn(await as("ana", "ed25519", "quit\n"));
  const [later] = tokensIn(await as("ana", "ed25519", ""));
  assert.deepEqual([await works(quitted), await works(later)], [false, true]);
  const [{ device }, ...others] = await listedKeys();
  assert.deepEqual(others, []);
  await ana.ok("end_devices", { device });
  assert.deepEqual([await works(first), await works(later)], [false, false]);
  assert.match(await as("ana", "ed25519", ""), /Give its password/);

  await remember();
  await ana.ok("end_devices");
  assert.match(await as("ana", "ed25519", ""), /Give its password/);

  await remember();
  await as("ana", "ed25519", "devices end\n");
  const [ofKey, renewed] = tokensIn(await as("ana", "ed25519", "forget\n"));
  assert.deepEqual([await works(ofKey), await works(renewed)], [false, true]);
});

test("sign-ins with one key are one device, before and after it is remembered", async () => {
  await using server = await liveServer(OPTIONS);
  using keys = await keyring("ed25519");
  const ana = await server.player("ana");
  await ana.ok("register", { password });
  for (const line of ["", "", "remember\n"]) {
    await keys.script(server.ports.ssh, "ana", `${password}\n${line}`, ["ed25519"]);
    assert.equal((await ana.ok("devices")).items.length, 2);
  }
});

test("a guest's key brings it back to its seat, and another's does not", async () => {
  await using server = await liveServer(OPTIONS);
  using keys = await keyring("ed25519", "ecdsa");
  const as = (key: string, lines: string) => keys.script(server.ports.ssh, "gina", lines, [key]);
  await as("ed25519", "create dara room=den\nbot\n");
  assert.match((await as("ecdsa", "")).text, /seat is held for gina[^]*What is your name/);
  assert.match((await as("ed25519", "")).text, /Dara, room den[^]*Welcome back, gina/);
});

test("there is no command, file transfer or forwarding, and limits and bans hold", async () => {
  await using server = await liveServer({ ...OPTIONS, maxPerAddress: 1 });
  using keys = await keyring("ed25519");
  const args = keys.args(server.ports.ssh, "ana");
  const ways = [
    [...args, "id"],
    ["-s", ...args, "sftp"],
    ["-W", `127.0.0.1:${server.ports.json}`, ...args],
    ["-N", "-oExitOnForwardFailure=yes", "-R", `0:127.0.0.1:${server.ports.json}`, ...args],
  ];
  for (const way of ways) {
    const { code, text, errors } = await run("ssh", way);
    assert.deepEqual([code, text, /failed/.test(errors)], [255, "", true], errors);
  }
  const ban = {
    id: "b",
    kind: "ban",
    name: "ana",
    address: null,
    reason: "Spam",
    createdAt: 0,
    until: null,
  };
  server.core.services.sanctions.replace([ban as never]);
  assert.match((await keys.script(server.ports.ssh, "ana", "")).text, /banned.*Spam/);
  await server.player("Bo");
  assert.match((await keys.script(server.ports.ssh, "cy", "")).text, /already has 1 connection/);
});

test("a key counts only once its signature is verified", async () => {
  await using server = await liveServer(OPTIONS);
  using keys = await keyring("ed25519", "ecdsa");
  await keys.script(server.ports.ssh, "ana", `register ${password}\nremember\n`, ["ed25519"]);
  // It shows Ana's public key, and signs with a key of its own.
  const key: any = ssh2.utils.parseKey(Deno.readTextFileSync(`${keys.path}/ed25519`));
  const other: any = ssh2.utils.parseKey(
    ssh2.utils.generateKeyPairSync("rsa", { bits: 1024 }).private,
  );
  key.sign = (data: Uint8Array) => other.sign(data).subarray(0, 64);
  const client = new ssh2.Client().connect({
    host: "127.0.0.1",
    port: server.ports.ssh,
    username: "ana",
    authHandler: [
      { type: "publickey", username: "ana", key },
      { type: "keyboard-interactive", username: "ana", prompt() {} },
    ] as any,
  });
  await once(client, "ready");
  const shell: any = await new Promise((resolve) =>
    client.shell(false, (_, stream) => resolve(stream))
  );
  shell.end();
  assert.match((await Array.fromAsync(shell)).join(""), /Give its password/);
  await once(client.end(), "close");
});

Deno.test("handshakes are bounded in number and in time", async () => {
  await using server = await liveServer({ webPort: "off" });
  const { services: { store }, system } = server.core;
  const listener = await listenSsh({ host: "127.0.0.1", port: 0, flag: "" }, {
    hostKey: await loadHostKey(store),
    store,
    backlog: system,
    limits: { ms: 500, inAll: 9, perAddress: 2 },
    admit: () => assert.fail("nobody signs in"),
  });
  const silent = [1, 2, 3].map(() => Array.fromAsync(net.connect(listener.port, "127.0.0.1")));
  const heard = (await Promise.all(silent)).map((chunks) => chunks.join("").slice(0, 14));
  assert.deepEqual(heard.sort(), ["", "SSH-2.0-Parlor", "SSH-2.0-Parlor"]);
  await listener.close();
});

test("lines take effect in order, within the limits on their length and rate", async () => {
  using keys = await keyring();
  await using server = await liveServer(OPTIONS);
  const bo = await server.player("Bo");
  await bo.ok("create", { game: "tictactoe", room: "den" });
  const texts = Array.from({ length: 200 }, (_, index) => String(index).padEnd(500, "语"));
  const lines = ["join den", "x".repeat(5000), ...texts.map((text) => `say ${text}`), "quit\n"];
  const { text } = await keys.script(server.ports.ssh, "ana", lines.join("\n"));
  await bo.ok("look");
  assert.match(text, /4096|4,096/);
  assert.deepEqual(bo.all("chat").map(({ text }) => text), texts);

  await using strict = await liveServer({ ...OPTIONS, rateLimit: 2 });
  const flood = await keys.script(strict.ports.ssh, "ana", "say hi\n".repeat(30));
  assert.ok(flood.text.match(/<ana> hi/g)!.length < 15, flood.text);
});

test("a client that stops reading is dropped, and one that reads is told of a stop", async () => {
  await using server = await liveServer(OPTIONS);
  const bo = await server.player("Bo");
  await bo.ok("create", { game: "tictactoe", room: "den" });
  async function watch(username: string) {
    const client = new ssh2.Client().on("error", () => {});
    const closed = once(client, "close").catch(() => {});
    await once(
      client.connect({ host: "127.0.0.1", port: server.ports.ssh, username, tryKeyboard: true }),
      "ready",
    );
    const channel: any = await new Promise((resolve) =>
      client.shell(false, (_: unknown, channel: unknown) => resolve(channel))
    );
    channel.write(`watch den\nsay ${username}\n`);
    await bo.until(() => bo.all("chat").some(({ text }) => text === username));
    return { client, channel, closed };
  }
  const deaf = await watch("deaf");
  const connected = () => server.core.gate.byTransport.get("ssh");
  await chatter(server, "den", () => !connected());
  assert.equal(connected(), 0);
  deaf.client.end();
  await deaf.closed;

  const { channel, closed } = await watch("ana");
  let text = "";
  channel.setEncoding("utf8").on("data", (more: string) => text += more);
  await server.stop();
  await closed;
  assert.match(text, /server is (stopping|shutting)/i);
});

withServers.test("a cluster has one host key, and a key remembered on a node signs in on another", async () => {
  await using cluster = await testCluster(2, { flags: ["--ssh-port=0"] });
  using keys = await keyring("ed25519");
  const [a, b] = cluster.nodes.map(({ ports }) => ports.ssh);
  await keys.script(a, "ana", `register\n${password}\n${password}\nremember\nquit\n`);
  await eventually(async () =>
    /Welcome back, ana/.test((await keys.script(b, "ana", "quit\n")).text)
  );
  const known = Deno.readTextFileSync(`${keys.path}/known`).trim().split("\n");
  const hostKeys = known.map((line) => line.split(" ").at(-1));
  assert.deepEqual(hostKeys, [hostKeys[0], hostKeys[0]]);
});
