import assert from "node:assert/strict";
import { BUILT_IN_GAMES } from "../../games/built_in.ts";
import { CONFIG_FLAGS, flagName } from "../../server/node/config.ts";
import { FREE_PORTS, liveServer, runParlor, scratchFolder, serveProcess } from "../support/live.ts";
import { mark, ONE_DOOR } from "../support/moves.ts";
import { needs } from "../support/programs.ts";

Deno.test("--help lists the commands, and every flag of serve", async () => {
  assert.match((await runParlor(["--help"])).stdout, /serve +Run the game server/);
  const { code, stdout } = await runParlor(["serve", "--help"]);
  assert.equal(code, 0);
  for (const name of Object.keys(CONFIG_FLAGS)) {
    assert.ok(stdout.includes(`  ${flagName(name)} `), name);
  }
});

Deno.test("a mistake on the command line gets one line that names it", async () => {
  using data = scratchFolder();
  using taken = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const serve = ["serve", ...FREE_PORTS, "--data", data.path];
  for (
    const [args, words, env] of [
      [["sevre"], /no command sevre\. Did you mean serve\?/],
      [["serve", "--prot", "1"], /no flag --prot\. Did you mean --port\?/],
      [["serve", "--port", "70000"], /--port takes .*65535.*"70000"/],
      [["serve", "--port", "x"], /--port takes a port from 0 to 65535, or off, not "x"/],
      [["serve", "--data"], /--data needs a value/],
      [["serve", "extra"], /Unexpected "extra"/],
      [["serve"], /PARLOR_HOLD_SECONDS takes a number/, { PARLOR_HOLD_SECONDS: "soon" }],
      [[...serve, "--tls-cert", "c.pem"], /both --tls-cert and --tls-key/],
      [
        [...serve, "--json-port", `${taken.addr.port}`],
        /Port \d+ on 127\.0\.0\.1 is in use.*--json-port/,
      ],
    ] as [string[], RegExp, Record<string, string>?][]
  ) {
    const { code, stderr } = await runParlor(args, { env });
    assert.match(stderr, words);
    assert.deepEqual([code, stderr.trim().split("\n").length], [1, 1]);
  }
});

for (const signal of ["SIGKILL", "SIGINT"] as const) {
  Deno.test(`after ${signal}, all five games are back on the same data`, async () => {
    using data = scratchFolder();
    await using first = await serveProcess(data.path);
    const actions: Record<string, object> = {
      tictactoe: mark(1, 1),
      dara: { type: "place", row: 2, col: 2 },
      treasure: { type: "enter" },
      battleship: { type: "fire", row: 1, col: 1 },
      bombman: { type: "throw", dir: "down" },
    };
    const options: Record<string, object> = {
      treasure: { ...ONE_DOOR, visitMs: 600_000, seats: 2 },
      battleship: { seats: 2 },
      bombman: { fuseMs: 60_000 },
    };
    const players = [];
    for (const { id: game } of BUILT_IN_GAMES) {
      const [a, b] = [await first.player(`${game} a`), await first.player(`${game} b`)];
      await a.ok("create", { game, room: game, options: options[game] });
      await b.ok("join", { room: game });
      for (const client of [a, b]) await client.ok("ready");
      await a.act(actions[game], 1);
      players.push(a);
    }
    await players[0].ok("register", { password: "open sesame" });
    // A launcher passes one Ctrl-C on more than once.
    const [status] = await Promise.all([first.kill(signal), first.kill(signal)]);
    if (signal === "SIGINT") {
      await players[0].until(() => players[0].closed);
      assert.deepEqual([status.code, players[0].messages.at(-1).code], [0, "shutdown"]);
    }

    await using second = await serveProcess(data.path);
    assert.equal(second.ready.recoveredRooms, 5);
    const timeless = (view: object) =>
      JSON.stringify(view, (key, value) => /^(msLeft|reloadMs)$/.test(key) ? 0 : value);
    for (const { token, state } of players) {
      const again = await second.connect();
      assert.equal((await again.ok("resume", { token })).n, 1);
      assert.deepEqual([again.state.seq, again.state.paused], [state.seq, true]);
      assert.deepEqual(JSON.parse(timeless(again.state.view)), JSON.parse(timeless(state.view)));
    }
    await (await second.connect()).ok("login", { name: players[0].name, password: "open sesame" });
    const files = [...Deno.readDirSync(data.path)].map(({ name }) =>
      Deno.readTextFileSync(`${data.path}/${name}`)
    );
    const kept = [...files, first.output.stderr, second.output.stderr].join();
    for (const secret of ["open sesame", ...players.map(({ token }) => token)]) {
      assert.ok(!kept.includes(secret));
    }
  });
}

Deno.test("50 players play one battleship match to its result over real sockets", async () => {
  await using server = await liveServer();
  const players = await Promise.all(
    Array.from({ length: 50 }, (_, seat) => server.player(`p${seat}`)),
  );
  await players[0].ok("create", { game: "battleship", room: "class" });
  await Promise.all(players.slice(1).map((player) => player.ok("join", { room: "class" })));
  await (await server.player("late")).refused("room_full", "join", { room: "class" });
  await Promise.all(players.map(async (player, index) => {
    for (let shot = 0; shot < 20; shot++) await player.act({ type: "fire", row: index, col: shot });
    await player.until(() => player.state.status === "over");
  }));
  for (const { state } of players) {
    assert.deepEqual([state.view.shots.length, state.result], [1000, players[0].state.result]);
  }
  assert.equal(players[0].state.result.ranking.length, 50);
});

needs("openssl").test("a certificate gives text over TLS, and HTTPS", async () => {
  using folder = scratchFolder();
  const [tlsCert, tlsKey] = [`${folder.path}/cert.pem`, `${folder.path}/key.pem`];
  const args =
    "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost -addext subjectAltName=DNS:localhost -addext basicConstraints=critical,CA:false";
  await new Deno.Command("openssl", {
    args: [...args.split(" "), "-out", tlsCert, "-keyout", tlsKey],
  }).output();
  await assert.rejects(liveServer({ tlsCert, tlsKey: tlsCert }), /--tls-key/);
  await using server = await liveServer({ tlsCert, tlsKey, tlsPort: 0 });
  const caCerts = [Deno.readTextFileSync(tlsCert)];

  const plain = await Deno.connect({ port: server.ports.tls });
  await plain.write(new TextEncoder().encode("not a handshake\r\n"));
  await new Response(plain.readable).bytes().catch(() => {});
  const conn = await Deno.startTls(await Deno.connect({ port: server.ports.tls }), {
    hostname: "localhost",
    caCerts,
  });
  await conn.write(new TextEncoder().encode("Ana\r\nquit\r\n"));
  assert.match(await new Response(conn.readable).text(), /Ana[^]*resume \w{16}[^]*Goodbye/);

  using client = Deno.createHttpClient({ caCerts });
  for (
    const [port, path, status] of [[server.ports.web, "ws", 426], [
      server.ports.admin,
      "healthz",
      200,
    ]]
  ) {
    const response = await fetch(`https://localhost:${port}/${path}`, { client });
    await response.body?.cancel();
    assert.equal(response.status, status);
  }
});
