import assert from "node:assert/strict";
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

const python = needs("python3");
python.test("the Python starter signs in, reconnects and plays every game", () =>
  playAll([python.path!, "-I", `${STARTERS}/robot.py`]));

const gcc = needs("gcc");
gcc.test("the C starter signs in, reconnects and plays every game", async () => {
  using folder = scratchFolder();
  const flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-o", `${folder.path}/robot`];
  assert.equal((await run([gcc.path!, ...flags, `${STARTERS}/robot.c`])).err, "");
  await playAll([`${folder.path}/robot`]);
});

const javac = needs("javac", "default-jdk-headless");
javac.test("the Java starter signs in, reconnects and plays every game", async () => {
  using folder = scratchFolder();
  assert.equal((await run([javac.path!, "-d", folder.path, `${STARTERS}/Robot.java`])).err, "");
  await playAll(["java", "-XX:TieredStopAtLevel=1", "-cp", folder.path, "Robot"]);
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
