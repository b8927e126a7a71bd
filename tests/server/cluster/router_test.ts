// deno-lint-ignore-file no-explicit-any
import assert from "node:assert/strict";
import { ActorSystem } from "../../../actors/runtime/mod.ts";
import { Router } from "../../../server/cluster/router.ts";
import { FakeClock } from "../../support/fake_clock.ts";

const DEN = "room/den@b";

/** Three systems with real routers, a wire that can be cut, and a map for a database. */
function network() {
  const clock = new FakeClock();
  const owners = new Map<string | null, string | null>([[null, null]]);
  const wire = { cut: false, packets: 0, lookUps: 0 };
  const routers = new Map<string, Router>();

  function node(name: string) {
    const system = new ActorSystem({ clock, node: name });
    const carrier = {
      connected: true,
      transmit(to: string, packet: any) {
        if (packet.body.length > 0) wire.packets++;
        if (!wire.cut) clock.after(1, () => routers.get(to)?.receive(name, packet));
      },
    };
    const counts = { losses: 0 };
    const router = system.remote = new Router(system, {
      carrier,
      owners: () => Promise.resolve((wire.lookUps++, new Map(owners))),
      cutOff: () => false,
      patienceMs: 5000,
      onChange() {},
      onLoss: () => counts.losses++,
      onDeparture() {},
    });
    routers.set(name, router);

    /** An actor that keeps what it gets. */
    function inbox(address: string, ...watched: string[]) {
      const got: any[] = [];
      system.spawn<any>(address, {
        kind: "inbox",
        create: (context) => ({
          started: () => watched.forEach((target) => context.watch(target)),
          receive: (message) => void got.push(message),
        }),
      });
      return got;
    }
    function openDen() {
      owners.set("den@b", name);
      return inbox(DEN);
    }
    const request = (ref: number, more = {}) =>
      system.send<any>(DEN, { type: "request", from: `ann@${name}`, ref, body: {}, ...more });
    return { system, router, carrier, counts, inbox, openDen, request };
  }
  return {
    a: node("a"),
    b: node("b"),
    c: node("c"),
    owners,
    wire,
    clock,
    wait: () => clock.advance(1000),
  };
}

const RESTARTED = { type: "restarted", address: DEN };

Deno.test("a room is looked up once, and a turn's messages cross as one", async () => {
  const { a, c, wire, wait } = network();
  const den = c.openDen();
  a.request(1);
  await wait();
  wire.packets = 0;
  for (const ref of [2, 3, 4]) a.request(ref);
  await wait();
  assert.deepEqual([den.map(({ ref }) => ref), wire.packets, wire.lookUps], [[1, 2, 3, 4], 1, 1]);
});

Deno.test("a room that does not exist is unknown, and one with no owner is waited for", async () => {
  const { a, b, owners, wait } = network();
  const early = a.inbox("early@a", DEN);
  await wait();
  assert.deepEqual(early, [{ type: "stopped", address: DEN, reason: "unknown" }]);

  owners.set("den@b", null);
  const ann = a.inbox("ann@a", DEN);
  a.request(1);
  await wait();
  const den = b.openDen();
  await wait();
  assert.deepEqual([ann, den.length], [[], 1]);
});

Deno.test("a room that no node takes is reported as out of reach", async () => {
  const { a, owners, clock } = network();
  owners.set("den@b", null);
  const ann = a.inbox("ann@a", DEN);
  a.request(1);
  await clock.advance(6000);
  assert.equal(ann[0].outcome.refused, "unavailable");
});

Deno.test("watchers and questions follow a room that moves, and a commit's outcome does not", async () => {
  const { a, b, c, wait } = network();
  b.openDen();
  const [far, near] = [a.inbox("ann@a", DEN), b.inbox("bob@b", DEN)];
  await wait();
  a.system.send<any>(DEN, { type: "close", replyTo: "ask@a", ref: 1 });
  b.system.send<any>(DEN, { type: "committed" });
  b.system.send<any>(DEN, { type: "close", replyTo: "ask@a", ref: 2 });
  b.system.stop(DEN, "moved");
  await wait();
  assert.deepEqual([far, near], [[], []]);
  const den = c.openDen();
  await wait();
  assert.deepEqual([far, near], [[RESTARTED], [RESTARTED]]);
  assert.deepEqual(den.map(({ ref }) => ref).sort(), [1, 2]);

  c.system.stop(DEN);
  await wait();
  assert.deepEqual(far.slice(1), [{ type: "stopped", address: DEN, reason: "done" }]);
});

Deno.test("a loss past repair has watchers tell it all again, and keeps every watch", async () => {
  const { a, b, wire, wait } = network();
  b.openDen();
  const ann = a.inbox("ann@a", DEN);
  a.inbox("bob@a");
  const watcher = b.inbox("watcher@b", "bob@a");
  await wait();
  wire.cut = true;
  a.system.stop("bob@a");
  for (const text of ["x".repeat(17 * 2 ** 20), "over the bound"]) {
    a.system.send<any>("watcher@b", text);
    await wait();
  }
  wire.cut = false;
  await wait();
  assert.deepEqual([a.counts.losses, b.counts.losses], [1, 1]);
  assert.deepEqual(ann, [RESTARTED]);
  assert.deepEqual(watcher, [{ type: "stopped", address: "bob@a", reason: "unknown" }]);
});

Deno.test("without NATS, only a request that was never sent is said to have changed nothing", async () => {
  const { a, b, wait } = network();
  const den = b.openDen();
  const ann = a.inbox("ann@a", DEN);
  await wait();
  a.carrier.connected = false;
  a.router.locator.review();
  a.request(1, { again: true });
  a.request(2);
  await wait();
  a.carrier.connected = true;
  a.router.locator.review();
  await wait();
  assert.deepEqual(ann.map(({ type, outcome }) => outcome?.refused ?? type), [
    "restarted",
    "timeout",
    "unavailable",
    "restarted",
  ]);
  assert.deepEqual(den, []);
});

Deno.test("a node that is gone takes its actors with it, and leaves no timer", async () => {
  const { a, b, wire, clock, wait } = network();
  b.inbox("bob@b");
  const watcher = a.inbox("watcher@a", "bob@b", "old@never");
  await wait();
  wire.cut = true;
  a.router.setMembers(new Map(), clock.now());
  await wait();
  assert.deepEqual(watcher.map(({ type, address }) => [type, address]), [
    ["stopped", "bob@b"],
    ["stopped", "old@never"],
  ]);
  assert.equal(clock.timers, 0);
});

Deno.test("what is offered to another node meets the same bound as at home", async () => {
  const { a, b, wait } = network();
  const [den, bob, ann] = [b.openDen(), b.inbox("bob@b"), a.inbox("ann@a", DEN)];
  await wait();
  for (let ref = 1; ref <= 1500; ref++) {
    a.system.offer<any>(DEN, { type: "request", from: "ann@a", ref, body: {} });
    a.system.offer<any>("bob@b", { ref });
  }
  await wait();
  assert.deepEqual([den.length, bob.length, ann.length], [1024, 1024, 1500 - 1024]);
  assert.ok(ann.every(({ outcome }) => outcome.refused === "busy"));
});
