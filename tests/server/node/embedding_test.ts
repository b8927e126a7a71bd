/** Parlor as a part of another app. */
import assert from "node:assert/strict";
import { join } from "node:path";
import type { FinishedResult } from "../../../mod.ts";
import { liveServer, ROOT, scratchFolder, whenReady } from "../../support/live.ts";
import { moveOnceEach } from "../../support/open_match.ts";

const QUIET = { webPort: "off", adminPort: "off" } as const;

Deno.test("only the app's users get in, and their names and ratings follow its ids", async () => {
  const users: Record<string, { id: number; name: string }> = {
    a: { id: 1, name: "Ana" },
    b: { id: 2, name: "Bob" },
  };
  const authenticate = (token: string) =>
    token === "!" ? Promise.reject(new Error("down")) : users[token];
  await using server = await liveServer({ ...QUIET, authenticate });
  const enter = async (token: string) => {
    const client = await server.connect();
    return Object.assign(client, {
      entered: await client.request({ type: "authenticate", token }),
    });
  };
  const stranger = await server.connect();
  for (
    const asked of [{ type: "hello", name: "Ana" }, { type: "login", name: "Ana", password: "" }]
  ) {
    assert.match((await stranger.request(asked)).message, /through its own site/);
  }
  assert.equal((await enter("c")).entered.code, "bad_credentials");
  assert.equal((await enter("!")).entered.code, "unavailable");

  const [ana, bob] = [await enter("a"), await enter("b")];
  assert.deepEqual([ana.entered.name, ana.entered.registered], ["Ana", true]);
  assert.equal((await ana.request({ type: "unregister", password: "" })).code, "bad_credentials");
  await ana.ok("create", { game: "tictactoe", room: "r" });
  await bob.ok("join", { room: "r" });
  await moveOnceEach([ana, bob]);
  await bob.ok("resign");
  for (const player of [ana, bob]) await player.ok("leave");

  [users.a.name, users.b.name] = ["Bob", "Ana"];
  assert.match((await enter("a")).entered.name, /^Bob-\w{4}$/, "while its namesake has the name");
  const [, swapped] = [await enter("b"), await enter("a")];
  const { items } = await swapped.ok("top", { game: "tictactoe" });
  assert.deepEqual(items.map(({ name, wins }: never) => [name, wins]), [["Bob", 1], ["Ana", 0]]);
});

Deno.test("a result comes as the API lists it, and again if the app fails", async () => {
  const told: FinishedResult[] = [];
  const twice = Promise.withResolvers<void>();
  function onResult(match: FinishedResult) {
    if (told.push(match) === 1) throw new Error("not now");
    twice.resolve();
  }
  await using server = await liveServer({ ...QUIET, onResult });
  await server.admin("POST", "rooms", { game: "tictactoe", room: "r" });
  const players = [await server.player("Ana"), await server.player("Bob")];
  for (const player of players) await player.ok("join", { room: "r" });
  await players[0].ok("resign");
  await twice.promise;
  const { items } = await server.admin<{ items: unknown[] }>("GET", "matches");
  assert.deepEqual(told, [items[0], items[0]]);
  await assert.rejects(server.admin("GET", "rooms/none"), { status: 404 });
});

const APP = `import { startServer } from "parlor";
const server = await startServer({
  port: 0, jsonPort: 0, webPort: "off", adminPort: "off",
  authenticate: (name) => name ? { id: name, name } : JSON.parse("{"),
  async onResult({ result }) {
    if (Deno.args[0] === "crash") Deno.kill(Deno.pid, "SIGKILL");
    console.log(result.reason);
    setTimeout(() => server.stop());
  },
});
console.log(JSON.stringify(server));`;

Deno.test("under the app's own deno.json, errors are logged and a result outlasts a crash", async () => {
  using folder = scratchFolder();
  Deno.writeTextFileSync(join(folder.path, "deno.json"), JSON.stringify({ links: [ROOT] }));
  Deno.writeTextFileSync(join(folder.path, "app.ts"), APP);
  const start = (how: string) =>
    new Deno.Command(Deno.execPath(), {
      args: ["run", "--quiet", "-A", "app.ts", how],
      cwd: folder.path,
      stdout: "piped",
      stderr: "piped",
    });
  await using first = await whenReady(start("crash").spawn());
  const ana = await first.connect();
  await ana.request({ type: "authenticate", token: "" });
  await ana.ok("authenticate", { token: "Ana" });
  await ana.ok("create", { game: "tictactoe" });
  await ana.ok("bot");
  await ana.ok("resign").catch(() => {});
  await first.kill();
  assert.match(first.output.stderr, /ERROR +authenticate: authenticate failed/);
  const { stdout } = await start("report").output();
  assert.equal(new TextDecoder().decode(stdout).match(/^resigned$/gm)?.length, 1);
});
