// deno-lint-ignore-file no-explicit-any
import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  ActorSystem,
  type Blueprint,
  call,
  type Context,
  NoAnswerError,
} from "../../../actors/runtime/mod.ts";
import { FakeClock } from "../../support/fake_clock.ts";

function setUp() {
  const clock = new FakeClock();
  const crashes: unknown[] = [];
  const system = new ActorSystem({ clock, onCrash: (_, error) => crashes.push(error) });
  /** An actor that notes what it gets, and runs any function that it is sent. */
  const probe = (address: string, more: Partial<Blueprint<any>> = {}) => {
    const got: any[] = [];
    system.spawn(address, { ...puppet(got), ...more });
    return got;
  };
  const command = (address: string, run: (context: Context<any>) => unknown) =>
    system.send<any>(address, run);
  return { clock, system, crashes, probe, command };
}

function puppet(got: any[] = []): Blueprint<any> {
  return {
    kind: "probe",
    create: (context) => ({
      receive: (message) =>
        typeof message === "function" ? message(context) : void got.push(message),
    }),
  };
}

function explode(): never {
  throw new Error("boom");
}

Deno.test("handlers never overlap and each sender's order holds, however they await", async () => {
  const script = fc.array(
    fc.record({ sender: fc.nat(3), waitMs: fc.nat(3), pause: fc.boolean() }),
    { maxLength: 60 },
  );
  await fc.assert(
    fc.asyncProperty(script, async (steps) => {
      const { clock, system, probe, command } = setUp();
      const handled: { sender: number; index: number }[] = [];
      let inside = 0;
      let most = 0;
      system.spawn<any>("target", {
        kind: "target",
        create: () => ({
          async receive({ sender, index, waitMs }) {
            most = Math.max(most, ++inside);
            if (waitMs > 0) await new Promise<void>((resolve) => clock.after(waitMs, resolve));
            handled.push({ sender, index });
            inside--;
          },
        }),
      });
      for (let sender = 0; sender <= 3; sender++) probe(`sender${sender}`);
      for (const [index, step] of steps.entries()) {
        command(`sender${step.sender}`, () => system.send<any>("target", { ...step, index }));
        if (step.pause) await clock.advance(1);
      }
      await clock.advance(1000);
      assert.ok(most <= 1);
      assert.equal(handled.length, steps.length);
      for (const own of Map.groupBy(handled, ({ sender }) => sender).values()) {
        assert.deepEqual(own, own.toSorted((a, b) => a.index - b.index));
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

Deno.test("a timer is delivered exactly if it was the key's last word when it came up", async () => {
  const key = fc.constantFrom("a", "b", "c");
  const step = fc.oneof(
    fc.record({ set: key, delayMs: fc.integer({ min: 1, max: 20 }) }),
    fc.record({ cancel: key }),
    fc.record({ passMs: fc.nat(15) }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 30 }), async (steps) => {
      const { clock, probe, command } = setUp();
      const got = probe("a");
      const model = new Map<string, { index: number; dueAt: number }>();
      const expected: number[] = [];
      for (
        const [index, step] of [...steps, { passMs: 100 }].entries() as Iterable<[number, any]>
      ) {
        if (step.set) {
          command("a", (context) => context.setTimer(step.set, step.delayMs, index));
          model.set(step.set, { index, dueAt: clock.now() + step.delayMs });
        } else if (step.cancel) {
          command("a", (context) => context.cancelTimer(step.cancel));
          model.delete(step.cancel);
        }
        await clock.advance(step.passMs ?? 0);
        for (const [key, timer] of model) {
          if (timer.dueAt <= clock.now() && model.delete(key)) expected.push(timer.index);
        }
      }
      assert.deepEqual(new Set(got), new Set(expected));
      assert.ok(clock.idle);
    }),
    { seed: 2, numRuns: 80 },
  );
});

Deno.test("a timer that has fired and is queued is not delivered once cancelled or replaced", async () => {
  const { clock, probe, command } = setUp();
  const got = probe("a");
  command("a", (context) => ["x", "y"].forEach((key) => context.setTimer(key, 10, key)));
  await clock.settle();
  command("a", (context) => {
    context.cancelTimer("x");
    context.setTimer("y", 5, "new y");
  });
  clock.jump(10);
  await clock.advance(5);
  assert.deepEqual(got, ["new y"]);
});

Deno.test("a full mailbox turns offers down, but takes timers and what is sent", async () => {
  const { clock, system, probe, command } = setUp();
  const got = probe("a", { mailboxLimit: 2 });
  command("a", (context) => context.setTimer("t", 1, "timer"));
  await clock.settle();
  assert.deepEqual([1, 2, 3].map((n) => system.offer<any>("a", n)), [true, true, false]);
  system.send<any>("a", "release");
  clock.jump(1);
  await clock.settle();
  assert.deepEqual(got, [1, 2, "release", "timer"]);
  assert.equal(system.counts.overflows, 1);
});

Deno.test("an actor that never rests starves neither the others nor the event loop", async () => {
  const { clock, system, probe, command } = setUp();
  probe("hog");
  const got = probe("other");
  let rounds = 0;
  const again = () => void (rounds++, command("hog", again));
  command("hog", again);
  await clock.turn();
  assert.ok(rounds > 0 && rounds < 10_000, "the turn ended");
  const before = rounds;
  command("other", () => void got.push(rounds - before));
  await clock.turn();
  assert.ok(got[0] <= 32, `it waited for ${got[0]} messages`);
  system.shutdown();
});

Deno.test("an idle system schedules nothing", async () => {
  const { clock, system, probe } = setUp();
  probe("a");
  system.send<any>("a", 1);
  await clock.settle();
  assert.ok(clock.idle && system.idle);
});

Deno.test("messages for nobody, and those left in a stopped actor's mailbox, are counted", async () => {
  const { clock, system, probe, command } = setUp();
  const got = probe("a");
  system.send<any>("nobody", 1);
  command("a", (context) => context.stop());
  system.send<any>("a", 2);
  await clock.settle();
  assert.deepEqual([got, system.counts.undelivered], [[], 2]);
});

Deno.test("ask gets its reply, or fails on a timeout or an absent actor, and leaves nothing", async () => {
  const { clock, system, probe } = setUp();
  probe("a");
  const reply = system.ask<any, string>("a", (replyTo) => () => system.send(replyTo, "yes"), 100);
  const silence = assert.rejects(
    system.ask<any, string>("a", () => "ignored", 100),
    /100 ms passed/,
  );
  await assert.rejects(system.ask<any, string>("b", () => 1, 100), NoAnswerError);
  await clock.advance(100);
  assert.equal(await reply, "yes");
  await silence;
  assert.deepEqual([system.size, clock.idle], [1, true]);
});

for (
  const [how, fail] of Object.entries({
    throws: explode,
    rejects: () => Promise.resolve().then(explode),
    "pipes a rejection": (context: Context<any>) => context.pipe(Promise.reject(new Error("boom"))),
  })
) {
  Deno.test(`an actor that ${how} is restarted three times, then stopped, and its watcher told`, async () => {
    const { clock, system, crashes, probe, command } = setUp();
    const got = probe("a");
    const signals = probe("watcher");
    const bystander = probe("bystander");
    command("watcher", (context) => context.watch("a"));
    await clock.settle();
    for (let round = 0; round < 4; round++) {
      command("a", fail);
      await clock.settle();
      for (const address of ["a", "bystander"]) system.send<any>(address, round);
    }
    await clock.settle();
    assert.deepEqual([got, bystander, crashes.length], [[0, 1, 2], [0, 1, 2, 3], 4]);
    assert.deepEqual(signals, [
      ...Array(3).fill({ type: "restarted", address: "a" }),
      { type: "stopped", address: "a", reason: "failed" },
    ]);
  });
}

Deno.test("failures that are far apart do not add up", async () => {
  const { clock, system, probe, command } = setUp();
  probe("a");
  for (let round = 0; round < 10; round++) {
    command("a", explode);
    await clock.advance(30_000);
  }
  assert.deepEqual([system.has("a"), system.counts.restarts], [true, 10]);
});

Deno.test("the message that broke an actor goes to `failed`, and the mailbox lives on", async () => {
  const { clock, system } = setUp();
  const log: string[] = [];
  system.spawn<string>("a", {
    kind: "a",
    create: ({ restarts }) => ({
      receive: (message) => message === "bad" ? explode() : void log.push(`${restarts} ${message}`),
      failed: (message) => log.push(`refused ${message}`),
    }),
  });
  for (const message of ["one", "bad", "two"]) system.send<string>("a", message);
  await clock.settle();
  assert.deepEqual(log, ["0 one", "refused bad", "1 two"]);
});

for (
  const [how, end] of Object.entries({
    stop: (context: Context<any>) => context.stop(),
    restart: explode,
  })
) {
  Deno.test(`timers, children, watches and piped promises end with a ${how}`, async () => {
    const { clock, system, probe, command } = setUp();
    const got = probe("a");
    probe("other");
    const late = Promise.withResolvers();
    command("a", (context) => {
      context.setTimer("t", 10, "timer");
      context.spawn("child", puppet());
      context.watch("other");
      context.pipe(late.promise);
      command("child", (child) => child.setTimer("t", 10, "timer"));
    });
    await clock.settle();
    command("a", end);
    await clock.settle();
    assert.deepEqual([system.has("child"), clock.timers], [false, 0]);
    late.resolve("late");
    system.stop("other");
    await clock.advance(20);
    assert.deepEqual(got, []);
  });
}

Deno.test("watching an address where nobody is says so at once", async () => {
  const { clock, probe, command } = setUp();
  const got = probe("a");
  command("a", (context) => context.watch("ghost"));
  await clock.settle();
  assert.deepEqual(got, [{ type: "stopped", address: "ghost", reason: "unknown" }]);
});

Deno.test("an address holds one actor, which operators can see", async () => {
  const { clock, system, probe } = setUp();
  probe("a");
  assert.throws(() => probe("a"), /Cannot spawn a: the address is in use/);
  system.send<any>("a", 1);
  await clock.settle();
  system.send<any>("a", 2);
  assert.deepEqual([...system.actors()], [
    { address: "a", kind: "probe", parent: null, mailbox: 1, processed: 1, restarts: 0 },
  ]);
});

Deno.test("a route reaches whoever has the address, in order with plain sends", async () => {
  const { clock, system, probe } = setUp();
  const early = system.route<any>("a");
  early.send("too soon");
  const first = probe("a");
  const route = system.route<any>("a");
  early.send(1);
  system.send<any>("a", 2);
  route.send(3);
  await clock.advance(0);
  system.stop("a");
  route.send("nobody is there");
  const second = probe("a");
  route.send(4);
  assert.ok(route.offer(5) && early.offer(6));
  await clock.advance(0);
  assert.deepEqual([first, second, system.counts.undelivered], [[1, 2, 3], [4, 5, 6], 2]);
});

Deno.test("a route's offer is turned down at a full mailbox, and its send is not", async () => {
  const { clock, system, probe } = setUp();
  const got = probe("a", { mailboxLimit: 1 });
  const route = system.route<any>("a");
  assert.deepEqual([route.offer(1), route.offer(2)], [true, false]);
  route.send(3);
  await clock.advance(0);
  assert.deepEqual([got, system.counts.overflows], [[1, 3], 1]);
});

Deno.test("an ask that is answered before its first visit holds up nobody behind it", async () => {
  const { clock, system, probe } = setUp();
  probe("a");
  const asked = system.ask<any, string>("a", (replyTo) => system.send(replyTo, "at once"), 1000);
  const behind = probe("b");
  system.send<any>("b", "served");
  await clock.advance(0);
  assert.deepEqual([await asked, behind, system.idle], ["at once", ["served"], true]);
});

Deno.test("a call ends as soon as its target stops, with no time passing", async () => {
  const { clock, system, probe, command } = setUp();
  probe("silent");
  const asked = assert.rejects(call(system, "silent", { type: "hello" }), /it has stopped/);
  await clock.settle();
  command("silent", (context) => context.stop());
  await clock.settle();
  await asked;
  assert.deepEqual([system.size, clock.timers], [0, 0]);
});

Deno.test("work in the background waits for the mail, and its kinds take turns", async () => {
  const { clock, system, probe, command } = setUp();
  const done = probe("mover");
  for (const kind of ["flood", "flood", "flood", "bot"]) {
    system.inBackground(kind, () => done.push(kind));
  }
  command("mover", () => void done.push("move"));
  await clock.settle();
  assert.deepEqual(done, ["move", "flood", "bot", "flood", "flood"]);
});

Deno.test("the runtime's opening example runs, and prints what it says", async () => {
  const module = import.meta.resolve("../../../actors/runtime/mod.ts");
  const [, example] = Deno.readTextFileSync(new URL(module)).match(/```ts\n(.*?)```/s)!;
  const code = example.replace(/^ \* ?/gm, "").replace("./mod.ts", module);
  const { stdout } = await new Deno.Command(Deno.execPath(), {
    args: ["eval", "--ext=ts", code],
    env: { NO_COLOR: "1" },
  }).output();
  const printed = JSON.parse(new TextDecoder().decode(stdout));
  assert.deepEqual(printed, JSON.parse(code.match(/\/\/ (\[.*\])/)![1]));
});
