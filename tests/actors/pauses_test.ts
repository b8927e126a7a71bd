import assert from "node:assert/strict";
import { RunningClock, systemClock } from "../../actors/runtime/mod.ts";
import { ControlledStore } from "../support/controlled_store.ts";
import { FakeClock } from "../support/fake_clock.ts";
import { mark } from "../support/moves.ts";
import { TestParlor } from "../support/parlor.ts";

const PAUSE_MS = 180_000;

Deno.test("a pause of the server is nobody's thinking time", async () => {
  await using parlor = await TestParlor.start({ ignoresPauses: false });
  const [a, b] = await parlor.match("tictactoe", { turnMs: 5000 });
  const [c] = await parlor.match("tictactoe", { turnMs: 5000 }, 2, "idle");
  await parlor.clock.advance(2000);
  parlor.clock.jump(PAUSE_MS);
  await a.act(mark(0, 0));
  assert.deepEqual([b.state.status, c.state.status, c.state.turnMsLeft], [
    "playing",
    "playing",
    3000,
  ]);
  await parlor.clock.advance(2999);
  assert.equal(c.state.status, "playing");
  await parlor.clock.advance(1);
  assert.equal(c.state.result.reason, "timeout");
});

Deno.test("a pause does not use up the hold of a seat", async () => {
  await using parlor = await TestParlor.start({ ignoresPauses: false, holdMs: 3000 });
  const [a, b] = await parlor.match("tictactoe", { turnMs: 0 });
  await a.close();
  parlor.clock.jump(PAUSE_MS);
  await parlor.clock.advance(2999);
  assert.equal(b.state.status, "playing");
  await parlor.clock.advance(1);
  assert.equal(b.state.result.reason, "abandoned");
});

Deno.test("the running clock tells of a sleep, and ticks only while it is watched", async () => {
  const inner = new FakeClock();
  const clock = new RunningClock(inner);
  const pauses: number[] = [];
  clock.onPause((ms) => pauses.push(ms));
  clock.watchUntil(1000);
  const { date } = FakeClock.prototype;
  inner.date = () => date.call(inner) + PAUSE_MS;
  await inner.advance(60_000);
  assert.deepEqual([pauses, clock.now(), inner.idle], [[PAUSE_MS], 60_000, true]);
});

Deno.test("a timer of 30 days does not fire at once", async () => {
  let fired = false;
  const cancel = systemClock.after(30 * 86_400_000, () => fired = true);
  await new Promise<void>((resolve) => systemClock.after(10, resolve));
  cancel();
  assert.equal(fired, false);
});

Deno.test("idle rooms save their clocks in shared commits", async () => {
  const store = new ControlledStore();
  await using parlor = await TestParlor.start({ store });
  for (let room = 0; room < 10; room++) {
    await parlor.match("tictactoe", { bankMs: 60_000 }, 2, `room${room}-`);
    await parlor.clock.advance(20);
  }
  await parlor.clock.advance(3000);
  const before = store.commits;
  await parlor.clock.advance(2000);
  assert.ok([1, 2].includes(store.commits - before), `${store.commits - before} commits`);
});
