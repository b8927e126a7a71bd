import assert from "node:assert/strict";
import { roomAddress } from "../../actors/room/messages.ts";
import { seededRandom } from "../../games/contract/random.ts";
import { liveServer, ROOT, scratchFolder } from "../support/live.ts";
import { needs } from "../support/programs.ts";
import { adminServer } from "../server/admin/console.ts";

const STARTERS = `${ROOT}examples/starters`;
const SHORT = {
  tictactoe: {},
  dara: {},
  battleship: { shots: 5 },
  treasure: { size: 2, treasures: 2, rooms: 0, stepMs: 0 },
  bombman: { timeLimitMs: 700, stepMs: 20 },
};

async function run([program, ...args]: string[]) {
  const { code, stdout, stderr } = await new Deno.Command(program, { args }).output();
  return { code, out: new TextDecoder().decode(stdout), err: new TextDecoder().decode(stderr) };
}

/** Plays each game against a client that acts on `turn`, and loses its connection in the first. */
async function playAll(command: string[]) {
  await using server = await liveServer({ botAfter: 0, webPort: "off", rateLimit: 0 });
  const address = `127.0.0.1:${server.ports.json}`;
  const random = seededRandom("starters");
  const owner = await server.player("Ana R");
  await owner.ok("register", { password: 'a "long" one' });
  for (const [game, options] of Object.entries(SHORT)) {
    const host = await server.player(`Host ${game}`, { turns: true });
    await host.ok("create", { game, room: game, options });
    const who = game === "tictactoe" ? ["Ana R", 'a "long" one'] : [`Robot ${game}`, "-"];
    const robot = run([...command, address, ...who, "join", game]);
    await host.until(() => host.all("update").some(({ players }) => players?.length === 2));
    if (host.state.seats.needsReady) await host.ok("ready");
    else await host.request({ type: "start" });
    if (game === "tictactoe") {
      const { items } =
        await (await fetch(`http://127.0.0.1:${server.ports.admin}/api/v1/actors?kind=connection`, {
          headers: { authorization: `Bearer ${server.adminToken}` },
        })).json();
      server.core.system.stop(
        items.map(({ address }: { address: string }) => address)
          .sort((a: string, b: string) => a.localeCompare(b, "en", { numeric: true })).at(-1),
      );
    }
    for (let seen = 0; host.state.status !== "over";) {
      await host.until(() => host.all("turn").length > seen || host.state.status === "over");
      const turn = host.all("turn")[seen++];
      if (host.state.status === "over") break;
      const actions = turn?.legal ?? [{ type: "fire", row: 0, col: seen }];
      await host.request({ type: "act", action: random.pick(actions) });
    }
    const { code, out, err } = await robot;
    const { winners, reason } = host.state.result;
    const outcome = winners.includes(1) ? "won" : winners.length > 0 ? "lost" : "drew";
    assert.deepEqual([code, out], [0, `${host.state.match}: ${outcome} (${reason})\n`], err);
    const record = await server.core.services.store.match(host.state.match);
    const own = record!.inputs.filter((input) => "seat" in input && input.seat === 1);
    if (game !== "treasure") assert.ok(own.some(({ type }) => type === "action"), game);
    if (game === "tictactoe") assert.ok(own.some(({ type }) => type === "returned"));
  }
  const wrong = await run([...command, address, "Ana R", "not this one", "play", "dara"]);
  assert.deepEqual([wrong.code, wrong.err], [1, "Refused: Wrong name or password.\n"]);
}

/** Runs beside an owner who has a slow game, waiting rooms, a whisper and a second tournament. */
async function shareAccount(command: string[]) {
  await using server = await adminServer({ botAfter: 0, rateLimit: 0 });
  const { system, services: { load, store } } = server.core;
  const password = "a long one";
  const start = (...args: string[]) =>
    run([...command, `127.0.0.1:${server.ports.json}`, "Ana", password, ...args]);
  await (await server.player("Ana")).ok("register", { password });
  const tab = await server.connect();
  await tab.ok("login", { name: "Ana", password, device: { id: "a".repeat(16), label: "Tab" } });
  const bo = await server.player("Bo", { turns: true });
  const game = "tictactoe";
  await bo.ok("tell", { name: "Ana", text: "Hello" });
  await tab.ok("create", { game, room: "waits", keep: true });
  await tab.ok("park");
  await tab.ok("create", { game, room: "slow", slow: true, wish: { seat: 0 } });
  await bo.ok("join", { room: "slow" });
  await bo.ok("park");
  await tab.ok("park");
  const { id } = (await store.findIdentity("ana"))!;
  for (let runs = 0; runs < 20; runs++) await store.addToken(id, `run ${runs}`, true, Date.now());

  const dropRobot = async () => {
    const { items } = await server.get("actors?kind=connection");
    const addresses = items.map(({ address }: { address: string }) => address);
    system.stop(addresses.sort(new Intl.Collator("en", { numeric: true }).compare).at(-1));
  };
  /** Bo plays the match out, and the robot loses its connection at Bo's first turn. */
  async function playOut() {
    await bo.until(() => bo.state.status === "playing" && bo.state.room !== "slow");
    for (let moves = 0;; moves++) {
      await bo.until(() => bo.state.turn === bo.state.seat || bo.state.status === "over");
      if (bo.state.status === "over") return;
      if (moves === 0) await dropRobot();
      await bo.act((await bo.ok("look")).state.legal[0]);
      // The robot comes back after a second, to a room that is slowed and answers `busy`.
      if (moves === 0 && bo.state.tournament) {
        system.send(roomAddress(bo.state.room), { type: "overworked", restMs: 1500 });
      }
    }
  }

  // The tab waits for a quick match too, and the server is full when the robot first asks.
  await tab.ok("play", { game });
  let asked = 0;
  Object.defineProperty(load, "full", { get: () => asked++ === 0 });
  const quick = start("play", game);
  await tab.until(() =>
    tab.all("seat").some(({ room }) => !["slow", "waits", tab.state.room].includes(room))
  );
  await tab.ok("leave");
  await bo.ok("play", { game });
  await playOut();
  const { code, err } = await quick;
  assert.deepEqual([code, err.match(/Refused/g)?.length], [0, 1], err);

  // The tab takes the seat in the cup before the robot has been started.
  const open = async (name: string, rival: typeof bo) => {
    await server.ok("POST", "tournaments", { name, game, format: "round_robin", gamesPerPair: 1 });
    for (const one of [tab, rival]) await one.ok("enroll", { tournament: name });
  };
  const cy = await server.player("Cy");
  await open("other", cy);
  await open("cup", bo);
  await server.ok("POST", "tournaments/other/start");
  await tab.until(() => tab.state?.tournament && tab.state.status === "playing");
  await tab.ok("ping");
  await tab.ok("park");
  await server.ok("POST", "tournaments/cup/start");
  await bo.until(() => bo.state.tournament && bo.state.status === "playing");
  assert.equal(bo.state.seat, 1, "The robot is to begin");
  const cup = start("enroll", "cup");
  await bo.until(() => bo.state.turn === bo.state.seat);
  await cy.ok("resign");
  await playOut();
  const ended = await cup;
  assert.deepEqual([ended.code, ended.out.match(/: (won|lost|drew) /g)?.length], [0, 1], ended.err);
  assert.deepEqual(cy.state.view.board, ["...", "...", "..."]);

  const { items } = await tab.ok("seats");
  const held = items.filter(({ status }) => status !== "over").map(({ room }) => room);
  assert.deepEqual(held.sort(), ["slow", "waits"]);
  await tab.ok("join", { room: "slow" });
  assert.deepEqual([tab.state.turn, tab.state.view.board], [0, ["...", "...", "..."]]);
  assert.deepEqual([tab.all("whisper").length, tab.all("read")], [1, []]);
  await (await server.connect()).ok("resume", { token: tab.token, share: true });
}

async function tryStarter(command: string[]) {
  await Promise.all([playAll(command), shareAccount(command)]);
}

const python = needs("python3");
python.test("the Python starter plays every game, reconnects, and leaves its owner's games alone", () =>
  tryStarter([python.path!, "-I", `${STARTERS}/robot.py`]));

const gcc = needs("gcc");
gcc.test("the C starter plays every game, reconnects, and leaves its owner's games alone", async () => {
  using folder = scratchFolder();
  const flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-o", `${folder.path}/robot`];
  assert.equal((await run([gcc.path!, ...flags, `${STARTERS}/robot.c`])).err, "");
  await tryStarter([`${folder.path}/robot`]);
});

const javac = needs("javac", "default-jdk-headless");
javac.test("the Java starter plays every game, reconnects, and leaves its owner's games alone", async () => {
  using folder = scratchFolder();
  assert.equal((await run([javac.path!, "-d", folder.path, `${STARTERS}/Robot.java`])).err, "");
  await tryStarter(["java", "-XX:TieredStopAtLevel=1", "-cp", folder.path, "Robot"]);
});

javac.test("the three starters enrol, and play a round robin to its end", async () => {
  using folder = scratchFolder();
  await run([gcc.path!, "-o", `${folder.path}/robot`, `${STARTERS}/robot.c`]);
  const commands = {
    Ana: [python.path!, "-I", `${STARTERS}/robot.py`],
    Bo: [`${folder.path}/robot`],
    Cy: ["java", "-XX:TieredStopAtLevel=1", `${STARTERS}/Robot.java`],
  };
  await using server = await adminServer({ access: "accounts" });
  const accounts = [];
  for (const name in commands) {
    accounts.push(...(await server.ok("POST", "accounts", { name })).items);
  }
  const players = Object.keys(commands);
  await server.ok("POST", "tournaments", {
    name: "cup",
    game: "tictactoe",
    format: "round_robin",
    players,
    gamesPerPair: 1,
  });
  await server.ok("POST", "tournaments/cup/start");
  const ends = await Promise.all(
    accounts.map(({ name, password }) =>
      run([
        ...commands[name as "Ana"],
        `127.0.0.1:${server.ports.json}`,
        name,
        password,
        "enroll",
        "cup",
      ])
    ),
  );
  for (const { code, out, err } of ends) {
    assert.deepEqual([code, out.match(/: (won|lost|drew) \((three_in_a_line|draw)\)/g)?.length], [
      0,
      2,
    ], out + err);
  }
});
