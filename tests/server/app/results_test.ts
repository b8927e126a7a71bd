import assert from "node:assert/strict";
import { Webhook } from "standardwebhooks";
import type { Match } from "../../../protocol/admin.ts";
import { ResultHook } from "../../../server/app/webhook.ts";
import { concede, receiver, SECRET, signedIn, tokenFor } from "../../support/app.ts";
import { FakeClock } from "../../support/fake_clock.ts";
import { scratchFolder } from "../../support/live.ts";
import { TestParlor } from "../../support/parlor.ts";
import { adminServer } from "../admin/console.ts";
import { eventually, withServers } from "../cluster/servers.ts";
import { testCluster } from "../cluster/test_cluster.ts";

Deno.test("a result is signed, follows no redirect, shows as stuck, and outlasts a restart", async () => {
  let status = 307;
  await using app = receiver(() => status);
  using folder = scratchFolder();
  const options = { appSecret: SECRET, resultUrl: app.url, data: folder.path };
  let kept: string;
  {
    await using server = await adminServer(options);
    const ana = await signedIn(server, await tokenFor("1", "Ána"));
    const bob = await signedIn(server, await tokenFor("2"));
    kept = await concede(ana, bob);
    const dropped = await concede(ana, bob);
    await eventually(async () => (await server.get("stats")).stuckResults === 2);
    const metrics = async () => await (await server.send("GET", "/metrics")).text();
    assert.match(await metrics(), /^parlor_stuck_results 2$/m);
    await server.ok("DELETE", `deliveries/${dropped}`);
    assert.match(await metrics(), /^parlor_stuck_results 1$/m);
    await server.fails(404, "no_such_match", "DELETE", `deliveries/${dropped}`);
    await server.ok("POST", "deliveries/retry");
    const { items: [{ match, error }, ...rest] } = await server.get("deliveries");
    assert.deepEqual([match, error, rest], [
      kept,
      "The app answered 307, and no redirect is followed",
      [],
    ]);
  }
  status = 200;
  await using server = await adminServer(options);
  await eventually(async () => (await server.get("deliveries")).items.length === 0);
  const { body, headers } = app.posts.findLast(({ headers }) => headers["webhook-id"] === kept)!;
  const verified = new Webhook(`whsec_${btoa(SECRET)}`).verify(body, headers);
  assert.deepEqual(verified, await server.get(`matches/${kept}`));
  assert.deepEqual(new Set(app.posts.map(({ path }) => path)), new Set(["/results"]));
});

Deno.test("a post has a time limit, and a whsec_ secret is used as its libraries use it", async () => {
  const [arrived, answer] = [Promise.withResolvers<void>(), Promise.withResolvers<number>()];
  await using app = receiver(() => (arrived.resolve(), answer.promise));
  const [clock, secret] = [new FakeClock(), `whsec_${btoa(SECRET)}`];
  using hook = new ResultHook(app.url, secret, clock);
  const date = new Date(clock.date());
  const failed = assert.rejects(hook.post({ match: "m" } as Match), {
    message: "No answer in 15000 ms",
    stack: "",
  });
  await arrived.promise;
  await clock.advance(15_000);
  await failed;
  answer.resolve(200);
  const [{ body, headers }] = app.posts;
  assert.equal(headers["webhook-signature"], new Webhook(secret).sign("m", date, body));
});

Deno.test("a result that fails waits ever longer, holds up no other, and is not pruned", async () => {
  const told: string[] = [];
  let mended = false;
  function onResult({ id }: { id: string }) {
    if (told.push(id) && id === told[0] && !mended) throw new Error("no");
  }
  await using parlor = await TestParlor.start({ onResult, retentionMs: 1 });
  await parlor.store.keepResults();
  const [ana, bob] = [await parlor.player("Ana"), await parlor.player("Bob")];
  const [bad, good] = [await concede(ana, bob), await concede(ana, bob)];
  assert.deepEqual(told, [bad, good]);
  const pausesMs = [];
  while (pausesMs.length < 12) {
    const [{ nextAt }] = (await parlor.store.deliveries({ limit: 1 })).items;
    pausesMs.push(nextAt! - parlor.clock.date());
    await parlor.clock.advance(pausesMs.at(-1)!);
  }
  assert.deepEqual(pausesMs.map((ms) => ms / 1000), [
    1,
    2,
    4,
    8,
    16,
    32,
    64,
    128,
    256,
    512,
    600,
    600,
  ]);
  await eventually(async () => await parlor.store.match(good) === null);
  mended = true;
  await parlor.clock.advance(600_000);
  assert.deepEqual(told, [bad, good, ...Array(13).fill(bad)]);
  assert.equal(await parlor.store.stuckResults(), 0);
});

withServers.test("in a cluster, a result outlasts the node that failed to post it", async () => {
  let status = 500;
  await using app = receiver(() => status);
  const env = { PARLOR_APP_SECRET: SECRET, PARLOR_RESULT_URL: app.url };
  await using cluster = await testCluster(2, { env });
  const [a, b] = cluster.nodes;
  const [ana, bob] = await Promise.all(
    [a, b].map(async (node, id) => signedIn(node, await tokenFor(`u${id}`, "Alex"))),
  );
  const match = await concede(ana, bob);
  const waiting = async () => (await b.admin("/api/v1/deliveries")).body.items;
  await eventually(async () => (await waiting())[0]?.error === "The app answered 500");
  await a.kill("SIGTERM");
  status = 204;
  await eventually(async () => {
    await b.admin("/api/v1/deliveries/retry", "POST");
    return (await waiting()).length === 0;
  });
  const { match: id, standings: [first] } = JSON.parse(app.posts.at(-1)!.body);
  assert.deepEqual([id, first.user], [match, "u0"]);
});
