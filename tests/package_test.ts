/** The npm package, installed outside the checkout. */
import assert from "node:assert/strict";
import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { read } from "./support/files.ts";
import { FREE_PORTS, ROOT, scratchFolder, whenReady } from "./support/live.ts";
import { findProgram, needs } from "./support/programs.ts";
import { run, succeed } from "./support/run.ts";

const npm = needs("npm");

/** Runs `parlor play` in a terminal until it shows `text`, and leaves with Ctrl-C. */
async function playUntil(command: string, text: string, options: Deno.CommandOptions) {
  const args = ["-qec", `/bin/stty cols 80 rows 24; exec ${command}`, "/dev/null"];
  const child = new Deno.Command(findProgram("script")!, {
    ...options,
    env: { ...options.env, TERM: "xterm", SHELL: "/bin/sh" },
    args,
    stdin: "piped",
    stdout: "piped",
    signal: AbortSignal.timeout(30_000),
  }).spawn();
  const keyboard = child.stdin.getWriter();
  let screen = "";
  for await (const more of child.stdout.pipeThrough(new TextDecoderStream())) {
    const appears = !screen.includes(text) && (screen += more).includes(text);
    if (appears) await keyboard.write(Uint8Array.of(3));
  }
  await keyboard.close();
  await child.status;
  assert.ok(screen.includes(text), screen);
}

async function tryInstalled(folder: string, source: string, flags: string[]) {
  const prefix = join(folder, "prefix");
  const install = [
    "install",
    "-g",
    "--prefix",
    prefix,
    "--prefer-offline",
    "--no-audit",
    "--no-fund",
  ];
  await succeed(npm.path!, [...install, ...flags, source], { cwd: folder });
  const parlor = join(prefix, "bin", "parlor");
  assert.ok(realpathSync(parlor).startsWith(realpathSync(prefix)));

  // With only Node on the PATH, the Deno that runs is the package's.
  const [cwd, path] = ["their games", "path"].map((name) => join(folder, name));
  for (const made of [cwd, path]) Deno.mkdirSync(made);
  Deno.symlinkSync(findProgram("node")!, join(path, "node"));
  const user = { cwd, env: { PATH: path, NO_COLOR: "1" } };
  assert.equal((await run(parlor, ["srve"], user)).code, 1);
  await succeed(parlor, ["new", "pebbles"], user);
  assert.match(await succeed(parlor, ["test"], user), /17 passed/);

  const args = ["serve", ...FREE_PORTS, "--log-format=json", "--game", "./pebbles.ts"];
  const options = { ...user, args, stdout: "piped", stderr: "piped" } as const;
  const server = await whenReady(new Deno.Command(parlor, options).spawn());
  try {
    const token = Deno.readTextFileSync(join(cwd, "data", "admin-token")).trim();
    for (const port of [server.ports.web, server.ports.admin]) {
      for (const file of ["", "page.js", "page.css"]) {
        const headers = { authorization: `Bearer ${token}` };
        const response = await fetch(`http://127.0.0.1:${port}/${file}`, { headers });
        const { length } = await response.text();
        assert.ok(response.ok && length > (file ? 2000 : 200), `/${file}: ${server.output.stderr}`);
      }
    }
    await (await server.player("Bob")).ok("create", { game: "pebbles" });
    const play = `'${parlor}' play --lang en --name Ana 127.0.0.1:${server.ports.json}`;
    await playUntil(play, "Pebbles", user);
  } finally {
    assert.equal((await server.kill("SIGTERM")).code, 0);
    await server.closeClients();
  }
  assert.match(server.output.stderr, /Stopping/);
  assert.ok(!existsSync(join(dirname(realpathSync(parlor)), "..", "tests")));
}

Deno.test("the package and the library have one version, and a build step would break git", () => {
  const [npm, deno] = ["package.json", "deno.json"].map((file) => JSON.parse(read(file)));
  assert.deepEqual([npm.version, npm.scripts], [deno.version, undefined]);
});

npm.test("the tarball works, even with install scripts off", async () => {
  using folder = scratchFolder();
  const tarball = await succeed(npm.path!, ["pack", "--silent", ROOT], { cwd: folder.path });
  await tryInstalled(folder.path, `./${tarball.trim()}`, ["--ignore-scripts"]);
});

npm.test("a git URL works", async () => {
  using folder = scratchFolder();
  const repository = join(folder.path, "parlor.git");
  const git = (...args: string[]) =>
    succeed("git", [`--git-dir=${repository}`, ...args], { cwd: ROOT });
  await git("init", "--bare");
  await git("--work-tree=.", "add", "--all");
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"];
  await git(
    "--work-tree=.",
    ...author,
    "commit",
    "--no-verify",
    "--no-gpg-sign",
    "-m",
    "The files",
  );
  await tryInstalled(folder.path, `git+file://${repository}`, []);
});
