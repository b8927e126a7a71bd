import assert from "node:assert/strict";
import { StoreError } from "../../../actors/store.ts";
import { MOST_BODY_BYTES } from "../../../server/admin/endpoint.ts";
import { ControlledStore } from "../../support/controlled_store.ts";
import { adminServer } from "./console.ts";

const LISTS = ["rooms", "players", "actors", "actor-kinds", "games", "audit", "bans"];

Deno.test("a mistaken request gets a 4xx that names its cause, and changes nothing", async () => {
  await using server = await adminServer();
  await server.player("Ana");
  const mistakes: [number, string, string, unknown, RegExp][] = [
    [400, "bad_request", "POST rooms", "{", /not JSON/],
    [400, "bad_request", "POST rooms", [], /body.*expected object/],
    [400, "bad_request", "POST rooms", {}, /game in the body/],
    [400, "bad_request", "POST rooms", { game: "dara", colour: 1 }, /colour/],
    [400, "no_such_game", "POST rooms", { game: "chess" }, /chess.*dara/],
    [
      400,
      "bad_request",
      "POST rooms",
      { game: "battleship", options: { size: 1 } },
      /size.*5\.\.100/,
    ],
    [400, "bad_request", "POST rooms", { game: "treasure", options: { size: 2 } }, /\b4\b/],
    [400, "too_long", "POST rooms", { game: "dara", room: "x".repeat(25) }, /24/],
    [400, "bad_request", "POST announcements", { text: " " }, /text.*500/],
    [400, "bad_request", "POST announcements", { text: "x".repeat(501) }, /text.*500/],
    [413, "too_long", "POST announcements", { text: "x".repeat(MOST_BODY_BYTES) }, /16384/],
    [400, "bad_request", "POST bans", {}, /name or address/],
    [400, "bad_request", "POST bans", { name: "a", address: "10.0.0.1" }, /name or address/],
    [400, "bad_request", "POST bans", { name: " " }, /name in the body/],
    [400, "bad_request", "POST bans", { address: "8000" }, /address in the body/],
    [400, "bad_request", "POST bans", { address: "10.0.0.0/33" }, /address in the body/],
    [400, "bad_request", "POST players/ana/mute", { seconds: 0 }, /seconds/],
    [400, "bad_request", "GET rooms?status=asleep", undefined, /status in the query/],
    [400, "bad_request", "GET matches/x/frames/-1", undefined, /step in the path/],
    [400, "bad_request", "GET addresses/ana/trace", undefined, /address in the path/],
    [404, "no_such_room", "DELETE rooms/x", undefined, /"x"/],
    [404, "no_such_room", "GET rooms/x/events", undefined, /"x"/],
    [404, "no_such_room", "GET rooms/%20/results", undefined, /" "/],
    [404, "no_such_player", "POST players/%20/kick", undefined, /" "/],
    [404, "no_such_player", "POST players/bo/mute", undefined, /"bo"/],
    [404, "no_such_player", "GET players/bo/trace", undefined, /"bo"/],
    [404, "no_such_mute", "DELETE players/ana/mute", undefined, /"ana"/],
    [404, "no_such_ban", "DELETE bans/x", undefined, /"x"/],
    [404, "no_such_match", "GET matches/x", undefined, /"x"/],
    [404, "no_such_match", "GET matches/x/frames/0", undefined, /x/],
    [404, "no_such_game", "GET leaderboards/chess", undefined, /chess/],
    [404, "not_found", "GET nothing", undefined, /no such route/],
    [405, "method_not_allowed", "PUT rooms", {}, /GET, POST/],
  ];
  for (const [status, code, route, body, cause] of mistakes) {
    const [method, path] = route.split(" ");
    assert.match(await server.fails(status, code, method, path, body), cause);
  }
  assert.deepEqual(await server.audited(), []);
  assert.deepEqual((await server.get("rooms")).items, []);
});

Deno.test("every list pages to the same items, and takes no cursor but its own", async () => {
  await using server = await adminServer();
  for (let i = 0; i < 3; i++) {
    await server.player(`p${i}`);
    await server.ok("POST", "rooms", { game: "dara" });
    await server.ok("POST", "bans", { name: `b${i}` });
  }
  const keyOf = (item: Record<string, unknown>) =>
    JSON.stringify([
      item.id,
      item.room,
      item.name,
      item.address,
      item.kind,
      item.game,
      item.target,
    ]);
  let foreign = "MTIz";
  for (const list of LISTS) {
    const whole = await server.get(`${list}?limit=1000`);
    let page = await server.get(`${list}?limit=2`);
    const [{ items }, own] = [page, page.next];
    while (page.next) {
      page = await server.get(`${list}?limit=2&cursor=${page.next}`);
      items.push(...page.items);
    }
    assert.deepEqual(items.map(keyOf), whole.items.map(keyOf), list);
    for (
      const query of [
        `cursor=${foreign}`,
        "cursor=1",
        `cursor=${own}!`,
        "limit=0",
        "limit=1001",
        "limit=1.5",
        "limit=x",
      ]
    ) {
      await server.fails(400, "bad_request", "GET", `${list}?${query}`);
    }
    foreign = own;
  }
  const forged = btoa("audit:x").replaceAll("=", "");
  await server.fails(400, "bad_request", "GET", `audit?cursor=${forged}`);
});

Deno.test("while the store is away /readyz is off, a ban is refused, and a kick works", async () => {
  const store = new ControlledStore();
  await using server = await adminServer({}, { store });
  const ana = await server.player("Ana");
  store.mode = "full";
  store.addSanction = store.addAudit = () => Promise.reject(new StoreError("disk full"));
  await server.fails(503, "storage_unavailable", "POST", "rooms", { game: "dara" });
  await server.fails(503, "storage_unavailable", "GET", "/readyz");
  await server.fails(503, "storage_unavailable", "POST", "bans", { name: "Ana" });
  await server.ok("POST", "players/ana/kick");
  await ana.until(() => ana.closed);
});

Deno.test("the OpenAPI document and its page have every route, with no dangling reference", async () => {
  await using server = await adminServer();
  const document = await server.get("openapi.json");
  const page = await (await server.send("GET", "/reference")).text();
  const paths = Object.keys(document.paths);
  for (const path of ["/healthz", "/metrics", "/api/v1/rooms/{room}", "/api/v1/bans/{id}"]) {
    assert.ok(paths.includes(path), path);
  }
  for (const path of paths) assert.ok(page.includes(path), path);
  for (const [, name] of JSON.stringify(document).matchAll(/"#\/components\/schemas\/(\w+)"/g)) {
    assert.ok(document.components.schemas[name], name);
  }
  const { schema } = document.paths["/api/v1/rooms"].post.requestBody.content["application/json"];
  assert.deepEqual(schema.required, ["game"]);
  assert.deepEqual(document.paths["/readyz"].get.security, []);
});
