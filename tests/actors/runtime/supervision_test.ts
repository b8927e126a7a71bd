import assert from "node:assert/strict";
import { ActorSystem, type Blueprint, type Context, wait } from "../../../actors/runtime/mod.ts";
import { FakeClock } from "../../support/fake_clock.ts";

/** Messages are functions, which the actor calls with its context. */
type Job = (context: Context<Job>) => void;
const crash: Job = () => assert.fail("a bug");

function setUp() {
  const clock = new FakeClock();
  const log: string[] = [];
  const system = new ActorSystem({
    clock,
    onCrash() {},
    onEscalation: (address, error) => log.push(`${address} escalated: ${(error as Error).message}`),
  });
  const worker = (more: Partial<Blueprint<Job>> = {}): Blueprint<Job> => ({
    kind: "worker",
    ...more,
    create: (context) => ({
      started: () => void log.push(`${context.self} began at ${clock.now()}`),
      receive: (job) => job(context),
      overflowed: () => void log.push("overflowed"),
    }),
  });
  return { clock, log, system, worker };
}

Deno.test("restarts come at once, then ever later, and the mail waits for them", async () => {
  const { clock, log, system, worker } = setUp();
  const a = system.spawn("a", worker({ backoffMs: 600, maxRestarts: 9 }));
  for (let count = 0; count < 5; count++) system.send(a, crash);
  system.send(a, () => void log.push("handled"));
  await clock.advance(10_000);
  const starts = [0, 0, 600, 1800, 3800, 5800].map((at) => `a began at ${at}`);
  assert.deepEqual(log, [...starts, "handled"]);
});

Deno.test("an actor that is stopped while it waits to be restarted leaves no timer", async () => {
  const { clock, system, worker } = setUp();
  const a = system.spawn("a", worker({ backoffMs: 600 }));
  for (const job of [crash, crash]) system.send(a, job);
  await clock.settle();
  system.stop(a);
  assert.ok(clock.idle);
});

Deno.test("a failure escalates to the parent, and past the last one to the system", async () => {
  const { clock, log, system, worker } = setUp();
  const brittle = worker({ maxRestarts: 0, escalates: true });
  system.send(system.spawn("parent", brittle), (context) => {
    system.send(context.spawn("child", brittle), crash);
  });
  await clock.settle();
  assert.deepEqual([log.at(-1), system.size], ["parent escalated: parent keeps failing", 0]);
});

Deno.test("children outlast the restart of a parent that keeps them, but not its end", async () => {
  const { clock, system, worker } = setUp();
  const parent = system.spawn("parent", worker({ keepsChildren: true }));
  system.send(parent, (context) => void context.spawn("child", worker()));
  system.send(parent, crash);
  await clock.settle();
  assert.deepEqual([system.has("child"), system.counts.restarts], [true, 1]);
  system.stop(parent);
  assert.equal(system.size, 0);
});

Deno.test("a task takes turns with the mail, fails as its actor, and ends with its life", async () => {
  const { clock, log, system, worker } = setUp();
  const a = system.spawn("a", worker());
  const [first, second] = [Promise.withResolvers<string>(), Promise.withResolvers<string>()];
  const task = ({ promise }: typeof first): Job => (context) =>
    context.start(function* () {
      log.push(yield* wait(promise));
      yield* wait(Promise.reject(new Error("a bug")));
    }());
  for (const job of [task(first), task(second), () => void log.push("mail")]) system.send(a, job);
  for (const [{ resolve }, word] of [[first, "resumed"], [second, "too late"]] as const) {
    await clock.settle();
    resolve(word);
  }
  await clock.settle();
  assert.deepEqual(log, ["a began at 0", "mail", "resumed", "a began at 0"]);
});

Deno.test("an actor hears once of a run of overflows, behind the mail that it had", async () => {
  const { clock, log, system, worker } = setUp();
  const a = system.spawn("a", worker({ mailboxLimit: 1 }));
  await clock.settle();
  const taken = [1, 2, 3].map((n) => system.offer(a, () => void log.push(`mail ${n}`)));
  await clock.settle();
  assert.deepEqual([taken, log.slice(1)], [[true, false, false], ["mail 1", "overflowed"]]);
});
