// deno-lint-ignore-file no-explicit-any
import assert from "node:assert/strict";
import { outcomeOf } from "../../../clients/robot/robot.ts";
import { Client } from "../../../clients/sdk/mod.ts";
import { scripted, seated, stateAt } from "./fake_server.ts";

const update = (seq: number, fields: object) => ({ type: "update", room: "den", seq, ...fields });
const causeOf = ({ status }: Client): unknown => [status.type, (status as any).cause?.code];

Deno.test("a URL that is neither TCP nor WebSocket is refused", () => {
  assert.throws(() => new Client("http://127.0.0.1:1/"), /expected tcp:/);
});

Deno.test("updates keep the view, and a gap in seq brings one look", () => {
  const { client, push, sent, ok } = seated();
  const seen: unknown[] = [];
  client.on("update", ({ state, events }) => seen.push([state.view, events]));
  push(update(6, { view: "six", events: ["e"] }));
  push(update(6, { view: "again" }));
  push(update(8, { view: "eight" }));
  push(update(9, { view: "nine" }));
  assert.deepEqual(seen, [["six", ["e"]]]);
  assert.equal(sent("look").length, 1);
  ok("look", { state: stateAt(9) });
  push(update(10, { view: "ten" }));
  assert.equal(client.state?.view, "ten");
});

Deno.test("a look that is refused is tried again", async () => {
  const { clock, push, sent, refuse } = seated();
  push(update(9, {}));
  refuse("look", "rate_limited");
  await clock.advance(100);
  assert.equal(sent("look").length, 2);
});

Deno.test("events of an unknown game go through its patch, or else bring a look", () => {
  const state = stateAt(5, { game: "nim", view: 10 });
  const patched = seated(
    { patches: { nim: (view: number, taken: number) => view - taken } },
    state,
  );
  const plain = seated({}, state);
  for (const { push } of [patched, plain]) push(update(6, { events: [1, 2] }));
  assert.deepEqual([patched.client.state?.view, patched.sent("look").length], [7, 0]);
  assert.equal(plain.sent("look").length, 1);
});

Deno.test("after a drop every unanswered action is sent again under its number", async () => {
  const { client, sent, drop, resume, push } = seated();
  const outcomes = ["a", "b", "c"].map((action) => outcomeOf(client.act(action)));
  drop();
  outcomes.push(outcomeOf(client.act("d")));
  await resume(stateAt(8), 2);
  assert.deepEqual(sent("act").map(({ action, n }) => action + n), ["a1", "b2", "c3", "d4"]);
  push({ type: "error", id: sent("act")[0].id, code: "interrupted", message: "" });
  push({ type: "ok", id: sent("act")[1].id, seq: 8 });
  assert.deepEqual(await Promise.all(outcomes.slice(0, 2)), ["interrupted", "ok"]);
});

Deno.test("an action is never sent into another match, and a finished one gives its answer", async () => {
  const cases = [
    [stateAt(9, { match: "m2" }), undefined, ["unconfirmed", "not_playing"]],
    [stateAt(9, { status: "over" }), 1, ["ok", "not_playing"]],
    [null, undefined, ["unconfirmed", "not_playing"]],
  ] as const;
  for (const [state, n, expected] of cases) {
    const { client, sent, drop, resume, ok } = seated();
    const before = outcomeOf(client.act("before"));
    drop();
    const during = outcomeOf(client.act("during"));
    await resume(state, n);
    if (n) ok("act", { seq: 9 });
    assert.deepEqual([await before, await during], expected);
    // The server never plays a number twice.
    assert.deepEqual([sent("act").map(({ n }) => n), client.state], [n ? [n] : [], state]);
  }
});

Deno.test("a new client counts on from the n that resume gives", () => {
  const { client, accept, push, ok, sent } = scripted();
  accept();
  client.request("resume", { token: "t" });
  push({ type: "state", state: stateAt(50) });
  ok("resume", { name: "Ana", token: "t", room: "den", n: 41 });
  client.act("next");
  assert.equal(sent("act")[0].n, 42);
});

Deno.test("after the server's timeout an action is repeated, but not for ever", async () => {
  const { client, sent, refuse, ok } = seated();
  const confirmed = outcomeOf(client.act("a"));
  refuse("act", "timeout");
  ok("act", { seq: 6 });
  const unknown = outcomeOf(client.act("b"));
  for (const _ of [1, 2, 3]) refuse("act", "timeout");
  assert.deepEqual([await confirmed, await unknown], ["ok", "timeout"]);
  assert.deepEqual(sent("act").map(({ n }) => n), [1, 1, 2, 2, 2]);
});

Deno.test("a question is asked again after a drop, and a deed is not", async () => {
  const { client, link, drop, resume } = seated();
  client.request("rooms");
  const said = outcomeOf(client.request("say", { text: "hi" }));
  drop();
  await resume(stateAt(5));
  assert.equal(await said, "unconfirmed");
  assert.deepEqual(link().sent.map(({ type }) => type), ["ping", "resume", "rooms"]);
});

Deno.test("the wait between attempts grows to 5 s, and starts afresh after a success", async () => {
  const { client, clock, drop, accept } = scripted();
  for (const ceilingMs of [250, 500, 1000, 2000, 4000, 5000, 5000]) {
    drop();
    const { delayMs } = client.status as any;
    assert.ok(delayMs >= ceilingMs / 2 && delayMs <= ceilingMs, `${delayMs} of ${ceilingMs}`);
    await clock.advance(delayMs);
  }
  accept();
  drop();
  assert.equal((client.status as any).attempt, 1);
});

Deno.test("a silent link is pinged, and given up if that brings nothing", async () => {
  const { client, clock, sent, ok, link } = seated({ heartbeatMs: 1000 });
  await clock.advance(2000);
  assert.equal(sent("ping").length, 2);
  ok("ping");
  await clock.advance(2999);
  assert.equal(client.status.type, "online");
  await clock.advance(1);
  assert.deepEqual([causeOf(client), link().closed], [["reconnecting", "lost"], true]);
});

Deno.test("a resume that fails for now is tried again", async () => {
  const { client, drop, redial, refuse, resume } = seated();
  drop();
  await redial();
  refuse("resume", "storage_unavailable");
  assert.deepEqual(causeOf(client), ["reconnecting", "storage_unavailable"]);
  await resume(stateAt(5));
  assert.equal(client.status.type, "online");
});

Deno.test("a client that is sent away stops for good, and says why", async () => {
  const endings: Record<string, (script: ReturnType<typeof seated>) => unknown> = {
    replaced: ({ push }) => push({ type: "notice", code: "replaced", message: "" }),
    kicked: ({ push }) => push({ type: "notice", code: "kicked", message: "" }),
    banned: ({ push }) => push({ type: "error", code: "banned", message: "" }),
    not_parlor: ({ link }) => link().handlers.message("HTTP/1.1 400 Bad Request"),
    closed: ({ client }) => client.close(),
    async expired({ drop, redial, refuse }) {
      drop();
      await redial();
      refuse("resume", "bad_credentials");
    },
  };
  for (const [code, end] of Object.entries(endings)) {
    const script = seated();
    const { client, clock, link } = script;
    const waiting = [client.act("a"), client.until(() => false)].map(outcomeOf);
    await end(script);
    assert.deepEqual(causeOf(client), ["closed", code]);
    assert.deepEqual(await Promise.all([...waiting, outcomeOf(client.request("ping"))]), [
      code,
      code,
      code,
    ]);
    assert.deepEqual([clock.timers, link().closed], [0, true], code);
  }
});

Deno.test("what waits is bounded in number, size and time", async () => {
  const { client, clock } = scripted({ lang: "pt" });
  const long = client.request("say", { text: "语".repeat(1400) });
  await assert.rejects(long, { code: "too_long", message: /limite de 4096/ });
  const outcomes = Array.from({ length: 129 }, () => outcomeOf(client.request("ping")));
  await clock.advance(60_000);
  assert.deepEqual(await Promise.all(outcomes), [...Array(128).fill("offline"), "backlog"]);
});
