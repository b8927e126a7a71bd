/** docs/teaching.md, from a roster to marks, with a kill of the server on the way. */
import assert from "node:assert/strict";
import { parse } from "csv-parse/sync";
import { ROOT, scratchFolder, serveProcess } from "../support/live.ts";
import { needs } from "../support/programs.ts";
import { succeed } from "../support/run.ts";

const STARTERS = `${ROOT}examples/starters`;
const TOKEN = "the-teacher-s-own-token";
const NAMES = [
  "Ana",
  "Bo",
  "João",
  "李雷",
  "Eve",
  "Flo",
  "Gus",
  "Hal",
  "Ida",
  "Jo Ann",
  "Kim",
  "Lea",
];
const [ABSENT, CRASHING] = ["Lea", "Flo"];

needs("javac", "default-jdk-headless").test(
  "twelve robots' sheet equals what the replays give",
  async () => {
    using folder = scratchFolder();
    await succeed("cc", ["-o", "robot", `${STARTERS}/robot.c`], { cwd: folder.path });
    await succeed("javac", ["-d", ".", `${STARTERS}/Robot.java`], { cwd: folder.path });
    const commands = [["python3", `${STARTERS}/robot.py`], ["java", "-cp", folder.path, "Robot"], [
      `${folder.path}/robot`,
    ]];

    await using stack = new AsyncDisposableStack();
    const serve = async (...flags) =>
      stack.use(
        await serveProcess(`${folder.path}/data`, [
          "--access=accounts",
          `--admin-token=${TOKEN}`,
          ...flags,
        ]),
      );
    let server = await serve();
    async function admin(path, body, type = "application/json") {
      const response = await fetch(`http://127.0.0.1:${server.ports.admin}/api/v1/${path}`, {
        headers: { authorization: `Bearer ${TOKEN}`, "content-type": type },
        ...body !== undefined && { method: "POST", body },
      });
      const text = await response.text();
      assert.ok(response.ok, text);
      return path.endsWith("csv") ? parse(text, { columns: true }) : JSON.parse(text);
    }
    async function until(path, test) {
      for (const deadline = Date.now() + 180_000; !test(await admin(path));) {
        assert.ok(Date.now() < deadline, JSON.stringify(await admin(path)));
        await new Promise((resolve) => setTimeout(resolve, 25));
      }
    }

    const accounts = await admin("accounts?format=csv", ["name", ...NAMES].join("\n"), "text/csv");
    const settings = {
      name: "lab",
      game: "tictactoe",
      format: "round_robin",
      players: NAMES,
      gamesPerPair: 2,
      noShowMs: 10_000,
    };
    await admin("tournaments", JSON.stringify(settings));
    const robots = new Map(
      accounts.filter(({ name }) => name !== ABSENT).map(({ name, password }) => {
        const [program, ...args] = commands[NAMES.indexOf(name) % 3];
        args.push(`127.0.0.1:${server.ports.json}`, name, password, "enroll", "lab");
        return [
          name,
          stack.use(new Deno.Command(program, { args, stdout: "null", stderr: "null" }).spawn()),
        ];
      }),
    );
    await until(
      "tournaments/lab/standings",
      ({ items }) => items.filter(({ enrolled }) => enrolled).length === 11,
    );
    await admin("tournaments/lab/start", "");
    await until("tournaments/lab", ({ played }) => played >= 20);
    await server.kill();
    server = await serve(`--json-port=${server.ports.json}`);
    await until("tournaments/lab", ({ played }) => played >= 55);
    robots.get(CRASHING).kill("SIGKILL");
    await until("tournaments/lab", ({ status }) => status === "over");
    for (const [name, robot] of robots) {
      assert.equal((await robot.status).success, name !== CRASHING, name);
    }

    const worked = Object.fromEntries(
      NAMES.map((name) => [name, { points: 0, won: 0, drawn: 0, lost: 0, forfeited: 0 }]),
    );
    const met = new Map();
    const { items: matches } = await admin("matches?limit=1000");
    for (const { match } of matches) {
      const { players, result: { winners } } = await admin(`matches/${match}/frames/1000`);
      for (const { seat, name } of players) {
        worked[name][winners.length === 0 ? "drawn" : winners.includes(seat) ? "won" : "lost"]++;
      }
      const pair = players.map(({ name }) => name).join();
      assert.ok(!met.has(pair), `${pair} played twice from the same seats`);
      met.set(pair, match);
    }
    // What has no replay was forfeited, by the two who were not there.
    for (const first of NAMES) {
      for (const second of NAMES.filter((name) => name !== first && !met.has(`${first},${name}`))) {
        const away = [first, second].filter((name) => name === ABSENT || name === CRASHING);
        assert.notDeepEqual(away, [], `${first} and ${second} never played`);
        const [row] = (await admin("tournaments/lab/matches?format=csv")).filter((
          { player1, player2 },
        ) => player1 === first && player2 === second);
        for (const [name, points] of [[first, row.points1], [second, row.points2]]) {
          // The crashed one still wins against the absent one, if that was settled before the crash.
          const forfeits = away.includes(name) &&
            !(name === CRASHING && away.length === 2 && points === "1");
          worked[name][forfeits ? "lost" : "won"]++;
          if (forfeits) worked[name].forfeited++;
        }
      }
    }
    for (const row of Object.values(worked)) row.points = row.won + row.drawn / 2;
    const sheet = await admin("tournaments/lab/standings?format=csv");
    const figures = (row) =>
      Object.fromEntries(Object.keys(worked.Ana).map((column) => [column, Number(row[column])]));
    assert.deepEqual(Object.fromEntries(sheet.map((row) => [row.name, figures(row)])), worked);
    assert.equal(worked[ABSENT].forfeited, 22);
    assert.ok(worked[CRASHING].forfeited > 2 && worked[CRASHING].forfeited < 22);
  },
);
