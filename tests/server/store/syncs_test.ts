/** A real server, whose syncs are held or failed beneath it. `tests/slow/power_test.ts` has a real device. */
import assert from "node:assert/strict";
import { Database } from "../../../server/store/sqlite/database.ts";
import type { JsonClient } from "../../support/json_client.ts";
import { scratchFolder, serveProcess } from "../../support/live.ts";
import { mark, winRound } from "../../support/moves.ts";
import { needs } from "../../support/programs.ts";

const gcc = needs("gcc");
const PASSWORD = "a long enough secret";

async function serverOnControlledDisk() {
  await using held = new AsyncDisposableStack();
  const { path } = held.use(scratchFolder());
  const args = ["-shared", "-fPIC", "-o", `${path}/syncs.so`, `${import.meta.dirname}/syncs.c`];
  assert.ok((await new Deno.Command(gcc.path!, { args }).spawn().status).success);
  Deno.writeTextFileSync(`${path}/log`, "");
  const gate = held.use(Deno.createSync(`${path}/gate`));
  const data = `${path}/data`;
  const env = { LD_PRELOAD: `${path}/syncs.so`, SYNCS: path };
  // Deno syncs its own cache of compiled code now and then, when it loads a module that has changed.
  const denoFlags = ["--no-code-cache"];
  const server = held.use(await serveProcess(data, ["--rate-limit=0"], { env, denoFlags }));
  const kept = held.move();
  return {
    ...server,
    data,
    gate,
    fail: () => Deno.writeTextFileSync(`${path}/failing`, ""),
    mend: () => Deno.removeSync(`${path}/failing`),
    syncs: (kind: RegExp) => Deno.readTextFileSync(`${path}/log`).match(kind) ?? [],
    stored(select: string) {
      using db = new Database(`${data}/parlor.db`, { readOnly: true });
      return db.value<string | number>(select);
    },
    [Symbol.asyncDispose]: () => kept.disposeAsync(),
  };
}

/** Has the server answer pings until something is so. */
async function pingUntil(client: JsonClient, isSo: () => unknown) {
  const patience = AbortSignal.timeout(30_000);
  while (!isSo()) {
    assert.ok(!patience.aborted, `Waited in vain for ${isSo}`);
    await client.ok("ping");
  }
}

/** Holds the syncs, and has a move, a whisper and an account written behind them. */
async function writeWhileStuck(server: Awaited<ReturnType<typeof serverOnControlledDisk>>) {
  const [ana, bob, cat, dan, eve, third] = await Promise.all(
    ["Ana", "Bob", "Cat", "Dan", "Eve", "Third"].map((name) => server.player(name)),
  );
  await ana.ok("create", { game: "tictactoe", room: "den" });
  await bob.ok("join", { room: "den" });
  await ana.act(mark(0, 0));
  await bob.act(mark(1, 1));
  const { seq } = bob.state;

  server.gate.lockSync(true);
  const asked = [
    [ana, ana.send({ type: "act", action: mark(2, 2) })],
    [cat, cat.send({ type: "tell", name: "Dan", text: "psst" })],
    [eve, eve.send({ type: "register", password: PASSWORD })],
  ] as const;
  await pingUntil(
    third,
    () =>
      server.stored(`SELECT EXISTS (SELECT 1 FROM news WHERE letter LIKE '%psst%')
      AND EXISTS (SELECT 1 FROM identities WHERE password_hash IS NOT NULL)
      AND EXISTS (SELECT 1 FROM log WHERE instr(batches, '"row":2'))`),
  );

  return {
    ana,
    bob,
    third,
    async assertNobodyIsTold() {
      for (const type of ["ping", "rooms", "history"]) await third.ok(type);
      const health = await fetch(`http://127.0.0.1:${server.ports.admin}/healthz`);
      await health.body?.cancel();
      assert.equal(health.status, 200);
      // An answer follows whatever was sent to its client before.
      for (const client of [bob, dan]) await client.ok("ping");
      assert.deepEqual([ana.state.seq, bob.state.seq, dan.all("whisper")], [seq, seq, []]);
      for (const [client, id] of asked) {
        assert.deepEqual(client.messages.filter((message) => message.id === id), []);
      }
    },
    async assertAllAreTold() {
      for (const [client, id] of asked) assert.equal((await client.answer(id)).type, "ok");
      await bob.until(() => bob.state.view.board[2] === "..X");
      await dan.until(() => dan.all("whisper").length === 1);
    },
    dan,
  };
}

gcc.test("while a sync is stuck nobody hears of its writes, and others are answered", async () => {
  await using server = await serverOnControlledDisk();
  const scene = await writeWhileStuck(server);
  await scene.assertNobodyIsTold();
  server.gate.unlockSync();
  await scene.assertAllAreTold();
});

gcc.test("while syncs fail nobody is told either way, and then all of it lasts", async () => {
  await using server = await serverOnControlledDisk();
  const scene = await writeWhileStuck(server);
  server.fail();
  server.gate.unlockSync();
  await pingUntil(scene.third, () => server.syncs(/ failed /g).length >= 8);
  await scene.third.refused("storage_unavailable", "tell", { name: "Dan", text: "never" });
  await scene.assertNobodyIsTold();

  server.mend();
  await scene.assertAllAreTold();
  await scene.bob.act(mark(0, 1));
  await server.kill();

  await using next = await serveProcess(server.data);
  const [bob, dan, eve] = [await next.connect(), await next.connect(), await next.connect()];
  await bob.ok("resume", { token: scene.bob.token });
  assert.deepEqual(bob.state.view.board, ["XO.", ".O.", "..X"]);
  await dan.ok("resume", { token: scene.dan.token });
  assert.deepEqual((await dan.ok("news")).items.map(({ text }: { text: string }) => text), [
    "psst",
  ]);
  await eve.ok("login", { name: "Eve", password: PASSWORD });
  assert.equal(server.stored("PRAGMA integrity_check"), "ok");
});

gcc.test("the event loop makes no sync in play, through checkpoints and a sweep", async () => {
  await using server = await serverOnControlledDisk();
  const onLoop = () => server.syncs(/^loop .*/gm);
  const checkpoints = () => server.syncs(/^thread synced .*parlor\.db$/gm).length;
  const atStart = onLoop();
  assert.ok(atStart.length > 0, "a start syncs on the event loop, and that is seen");

  const [ana, bob] = [await server.player("Ana"), await server.player("Bob")];
  let rooms = 0;
  async function playUntil(isDone: () => unknown) {
    while (!isDone()) {
      assert.deepEqual(onLoop(), atStart);
      const room = `den${rooms++}`;
      await ana.ok("create", { game: "tictactoe", room });
      await bob.ok("join", { room });
      await winRound(ana, bob);
      await Promise.all([ana.ok("leave"), bob.ok("leave")]);
    }
  }
  // Only a sweep deletes the first rows of so short a journal.
  await playUntil(() => server.stored("SELECT min(position) > 0 FROM log"));
  const swept = checkpoints();
  await playUntil(() => checkpoints() >= swept + 3);
  assert.deepEqual(onLoop(), atStart);
});
