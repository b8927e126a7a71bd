// deno-lint-ignore-file no-explicit-any
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { checkServer } from "../../../clients/robot/check.ts";
import { SUBJECTS } from "../../../clients/robot/checks/built_in.ts";
import { Latencies } from "../../../clients/robot/latencies.ts";
import { loadServer, tablesFor } from "../../../clients/robot/load.ts";
import { BUILT_IN_GAMES } from "../../../games/built_in.ts";
import { liveServer, runParlor } from "../../support/live.ts";

const gameOf = (id: string): any => BUILT_IN_GAMES.find((game) => game.id === id);

const withOptions = (game: any, change: (options: any) => object) => ({
  setup: (setup: any) =>
    game.setup({ ...setup, options: { ...setup.options, ...change(setup.options) } }),
});

/** Passes each accepted step of `apply` or `on` through `change`. */
const withSteps = (game: any, method: string, change: (step: any) => object) => ({
  [method](...args: unknown[]) {
    const step = game[method](...args);
    return step?.state ? { ...step, ...change(step) } : step;
  },
});

/** A game, a way to break it, and the rules that must then fail: those and no others. */
const SABOTAGE: [string, (game: any) => object, RegExp[]][] = [
  ["tictactoe", (game) => ({
    result: (state: any) => game.result(state) && { winners: [0], reason: "three_in_a_line" },
  }), [/three in a row/, /a draw/]],
  ["dara", (game) => withOptions(game, () => ({ rules: "traditional" })), [
    /never three in a line/,
  ]],
  [
    "battleship",
    (game) => withOptions(game, ({ shots }) => ({ shots: shots === 20 ? 21 : shots })),
    [/20 shots/],
  ],
  ["battleship", (game) => withOptions(game, () => ({ fleet: "full" })), [/small fleet/]],
  ["battleship", () => ({ seats: { min: 1, max: 51 } }), [/at least 2/, /at most 50/]],
  ["battleship", (game) => withSteps(game, "apply", () => ({ secrets: [] })), [/is reported/]],
  ["battleship", (game) => ({
    scores: (state: any) => game.scores(state).map((score: number) => score + 1),
  }), [/points/]],
  ["treasure", (game) => withOptions(game, ({ visitMs }) => ({ visitMs: visitMs * 2 })), [
    /time limit/,
  ]],
  ["treasure", (game) =>
    withSteps(game, "apply", ({ effects = [] }) => ({
      effects: effects.map((effect: any) =>
        effect.type === "askPlace" ? { ...effect, type: "queuePlace" } : effect
      ),
    })), [/exactly one gets in/, /nothing left refuses/]],
  ["bombman", (game) => withOptions(game, () => ({ throwMs: 0 })), [/a second must wait/]],
];

for (const [id, sabotage, rules] of SABOTAGE) {
  Deno.test(`a broken ${id} fails on ${rules.join(" and ")} alone`, async () => {
    await using server = await liveServer({ games: [{ ...gameOf(id), ...sabotage(gameOf(id)) }] });
    const subjects = { [id]: SUBJECTS[id] };
    const verdicts = await checkServer(`tcp://127.0.0.1:${server.ports.json}`, subjects, {
      timeoutMs: 20_000,
    });
    const failed = verdicts.filter(({ passed }) => !passed);
    assert.equal(failed.length, rules.length, JSON.stringify(failed));
    failed.forEach(({ rule }, index) => assert.match(rule, rules[index]));
  });
}

Deno.test("check passes a default server in every game, and leaves nobody behind", async () => {
  await using server = await liveServer();
  const { code, stdout } = await runParlor([
    "robot",
    "check",
    "--json",
    `--json-port=${server.ports.json}`,
  ]);
  const { checks, passed } = JSON.parse(stdout);
  assert.deepEqual(checks.filter((check: any) => !check.passed), []);
  assert.deepEqual([code, passed], [0, checks.length]);
  for (const { id } of BUILT_IN_GAMES) {
    assert.ok(checks.some(({ subject }: any) => subject === id), id);
  }
  const { items } = await (await server.player("Ana")).ok("who");
  assert.deepEqual(items.map(({ name }: any) => name), ["Ana"]);
});

Deno.test("the robot says that it needs a server that admits guests", async () => {
  for (const options of [{ access: "accounts" }, { appSecret: "s".repeat(32) }] as const) {
    await using server = await liveServer(options);
    for (const command of ["check", "load"]) {
      const { code, stderr } = await runParlor([
        "robot",
        command,
        `--json-port=${server.ports.json}`,
      ]);
      assert.match(stderr, /plays as guests.*without --access accounts.*--app-secret/);
      assert.equal(code, 1);
    }
  }
});

Deno.test("check prints the line that fails, and exits with 1", async () => {
  const [id, sabotage] = SABOTAGE[0];
  await using server = await liveServer({ games: [{ ...gameOf(id), ...sabotage(gameOf(id)) }] });
  const { code, stdout } = await runParlor([
    "robot",
    "check",
    "--only",
    id,
    `--json-port=${server.ports.json}`,
  ]);
  assert.match(
    stdout,
    /^FAIL {2}tictactoe: a full board is a draw -- the winners: expected \[\], got \[0\]$/m,
  );
  assert.match(stdout, /3 passed, 2 failed/);
  assert.equal(code, 1);
});

Deno.test("check asks a busy server again", async () => {
  await using server = await liveServer();
  let asked = 0;
  Object.defineProperty(server.core.services.load, "full", { get: () => ++asked <= 2 });
  const { tictactoe } = SUBJECTS;
  const verdicts = await checkServer(`tcp://127.0.0.1:${server.ports.json}`, { tictactoe }, {
    timeoutMs: 20_000,
  });
  assert.deepEqual(verdicts.map(({ problem }) => problem), Array(5).fill(undefined));
  assert.ok(asked > 2);
});

Deno.test("a rule that never comes true fails at its time limit", async () => {
  const checks = { never: () => new Promise<void>(() => {}) };
  const [verdict] = await checkServer("tcp://127.0.0.1:1", { x: checks }, {
    timeoutMs: 1,
  });
  assert.match(verdict.problem!, /did not happen within/);
});

Deno.test("load plays every game with its bot, and an unknown one by its legal actions", async () => {
  await using server = await liveServer({ games: [{ ...gameOf("tictactoe"), id: "stranger" }] });
  await Promise.all(
    [...BUILT_IN_GAMES, { id: "stranger", bot: undefined }].map(async ({ id, bot }) => {
      const stop = new AbortController();
      const report = await loadServer(`tcp://127.0.0.1:${server.ports.json}`, {
        room: { game: id },
        tables: [2, 2],
        bot,
        level: "easy",
        paceMs: 20,
        seconds: 30,
        signal: stop.signal,
        progress: ({ actions, matches }) => actions > 0 && (bot || matches > 0) && stop.abort(),
      });
      assert.deepEqual(
        [report.failure, report.players, stop.signal.aborted],
        [undefined, 4, true],
        id,
      );
    }),
  );
});

Deno.test("load counts a full server's refusal, and plays on", async () => {
  await using server = await liveServer({ rateLimit: 0 });
  let asked = 0;
  Object.defineProperty(server.core.services.load, "full", { get: () => ++asked === 2 });
  const stop = new AbortController();
  const { failure, refused } = await loadServer(`tcp://127.0.0.1:${server.ports.json}`, {
    room: { game: "tictactoe" },
    tables: [2],
    level: "easy",
    paceMs: 0,
    seconds: 30,
    signal: stop.signal,
    progress: ({ matches }) => matches > 1 && stop.abort(),
  });
  assert.deepEqual([failure, refused.busy, stop.signal.aborted], [undefined, 1, true]);
});

Deno.test("load ends early, and says why, when the server goes", async () => {
  await using server = await liveServer();
  const { failure } = await loadServer(`tcp://127.0.0.1:${server.ports.json}`, {
    room: { game: "dara" },
    tables: [2],
    level: "easy",
    paceMs: 100,
    seconds: 30,
    progress: () => void server.stop(),
  });
  assert.match(failure!, /stopping/);
});

Deno.test("players are split evenly into the fewest rooms", () => {
  assert.deepEqual(tablesFor(101, { min: 2, max: 50 }), [33, 34, 34]);
  assert.deepEqual(tablesFor(4, { min: 2, max: 2 }), [2, 2]);
  assert.equal(tablesFor(3, { min: 2, max: 2 }), null);
});

Deno.test("percentiles are within 1% of the sorted samples'", async () => {
  const samples = fc.array(fc.double({ min: 0.02, max: 60_000, noNaN: true }), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(samples, fc.integer({ min: 1, max: 100 }), (values, percent) => {
      const latencies = new Latencies();
      for (const ms of values) latencies.add(ms);
      const exact = values.toSorted((a, b) => a - b)[Math.ceil(values.length * percent / 100) - 1];
      return Promise.resolve(Math.abs(latencies.percentile(percent)! / exact - 1) <= 0.0101);
    }),
    { seed: 1 },
  );
});
