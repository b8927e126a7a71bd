import assert from "node:assert/strict";
import { Validator } from "@seriousme/openapi-schema-validator";
import { redact } from "../../../actors/connection/redact.ts";
import { scratchFolder } from "../../support/live.ts";
import { ONE_DOOR, winRound } from "../../support/moves.ts";
import { adminServer, duel } from "./console.ts";

Deno.test("the OpenAPI document is valid", async () => {
  await using server = await adminServer();
  assert.deepEqual(await new Validator().validate(await server.get("openapi.json")), {
    valid: true,
  });
});

Deno.test("a guest's matches are found after a quit and a return, and come as CSV", async () => {
  await using server = await adminServer();
  const [gina, bo] = await duel(server, "tictactoe", ["Gína", "Bo"]);
  await winRound(gina, bo);
  await gina.ok("quit");
  const found = async (name: string) => (await server.get(`matches?player=${name}`)).items.length;
  assert.deepEqual([await found("GÍNA"), await found("Bo"), await found("Cy")], [1, 1, 0]);
  await server.player("Gína");
  assert.equal(await found("Gína"), 1);
  const csv = await (await server.send("GET", "matches?format=csv&player=Bo")).text();
  assert.match(csv, /^room,match,.*\r\nden,.*,1,Gína,0,.*\r\nden,.*,2,Bo,1,.*\r\n$/);
});

Deno.test("a restart revives no session, and lists the awaited, whom a ban unseats", async () => {
  using data = scratchFolder();
  let cookie;
  {
    await using server = await adminServer({ data: data.path });
    const login = await server.send("POST", "/login", { token: server.adminToken }, {});
    await login.body?.cancel();
    cookie = login.headers.get("set-cookie")!.split(";")[0];
    await (await server.send("POST", "/logout", {}, { cookie })).body?.cancel();
    await duel(server, "tictactoe");
  }
  await using server = await adminServer({ data: data.path });
  cookie = cookie.replace(/\d+=/, `${server.ports.admin}=`);
  assert.match(
    await server.fails(401, "unauthorized", "GET", "stats", undefined, { cookie }),
    /ended/,
  );
  const { items } = await server.get("players");
  assert.deepEqual(items.map(({ name, connected }: never) => [name, connected]), [["Ana", false], [
    "Bo",
    false,
  ]]);
  await using room = await server.stream("rooms/den/events");
  await server.ok("POST", "bans", { name: "Ana" });
  const seen = await room.until(({ result }) => result);
  assert.deepEqual(seen.at(-1).result.winners, [1]);
});

Deno.test("no password shows in a malformed line, and a room's name does", () => {
  const login = JSON.stringify({ type: "login", name: "Ana", password: "x#1,z}" });
  const lines = [
    JSON.stringify(login),
    JSON.stringify({ data: login }),
    '{"type":"login","password" "x#1"}',
    '{"type":"login","senha":"x#1"}',
    '{"type":"login","secret":"x#1"}',
    '{"password":["x#1"]}',
    '["login","Ana","x#1"]',
    `\0,${login}`,
  ];
  for (const line of lines) assert.doesNotMatch(redact(line), /x#1|z}/, line);
  assert.equal(redact(login), '{"type":"login","name":"Ana","password":"********"}');
  for (const line of ['{"type":"join","room":"battleship2026a"}', "join battleship2026a"]) {
    assert.equal(redact(line), line);
  }
});

Deno.test("a traced name shows from the first byte, however short its connection", async () => {
  await using server = await adminServer();
  await using trace = await server.stream("players/Ana/trace?wait=true");
  await trace.until(({ text }) => text === "Not connected.");
  const [other, ana, unended] = [
    await server.connect(),
    await server.connect(),
    await server.connect(),
  ];
  await other.ok("hello", { name: "Bo" });
  ana.write('oops\n{"type":"hello","name":"ana"}\n{"type":"fly"}\n{"type":"quit"}\n');
  const sent = (await trace.until(({ text }) => text.includes("goodbye")))
    .filter(({ direction }) => direction === "in").map(({ text }) => text);
  assert.deepEqual(sent, [
    "oops",
    '{"type":"hello","name":"ana"}',
    '{"type":"fly"}',
    '{"type":"quit"}',
  ]);
  unended.write('{"type":"hello","name":"Ana"');
  await trace.until(({ text }) => text === '{"type":"hello","name":"Ana"');
});

Deno.test("lifting all of a name's bans lets it in, and a rematch is hidden again", async () => {
  await using server = await adminServer();
  const { id } = await server.ok("POST", "bans", { name: "Ana" });
  await server.ok("POST", "bans", { name: "ANA" });
  await server.ok("DELETE", `bans/${id}?all=true`);
  const [ana, bo] = await duel(server, "tictactoe");
  await using room = await server.stream("rooms/den/events?reveal=true");
  const { data: first } = (await room.next())!;
  await winRound(ana, bo);
  for (const player of [ana, bo]) await player.ok("rematch");
  const later = (await room.until(({ match }) => match && match !== first.match)).at(-1);
  assert.deepEqual([first.revealed, later.revealed], [true, false]);
});

Deno.test("the timeline has every hold, wait and refusal, live and from the journal", async () => {
  await using server = await adminServer({ rateLimit: 0 });
  const options = { ...ONE_DOOR, roomSize: 2, seats: 5 };
  const players = [];
  for (const name of "ABCDE") players.push(await server.player(name));
  await players[0].ok("create", { game: "treasure", room: "den", options });
  for (const player of players.slice(1)) await player.ok("join", { room: "den" });
  const [holder, waiter, ...others] = players;
  await holder.act({ type: "enter" });
  const knock = (player: typeof holder, code: string) =>
    player.refused(code, "act", { action: { type: "enter" } });
  await Promise.all([waiter, ...others].map((player) => knock(player, "occupied")));
  for (let round = 0; round < 100; round++) {
    await Promise.all(others.map((p) => knock(p, "occupied")));
  }
  await waiter.act({ type: "wait" });
  for (const dir of ["right", "down", "left"]) await holder.act({ type: "step", dir });
  await knock(others[0], "emptied");
  await others[1].refused("emptied", "act", { action: { type: "wait" } });

  const [{ items: places, match }, room] = await Promise.all(
    ["rooms/den/places", "rooms/den"].map(server.get),
  );
  assert.deepEqual([room.places, room.placesBefore], [places.slice(-500), places.length - 500]);
  assert.deepEqual((await server.get("rooms/den/places?from=7")).items, places.slice(7));
  const tally = Object.groupBy<string, { what: string }>(places, ({ what }) => what);
  const counts = ["granted", "queued", "released", "refused"].map((what) => tally[what]?.length);
  assert.deepEqual(counts, [1, 1, 1, 4 + 300 + 1 + 2]);
  await server.ok("DELETE", "rooms/den");
  assert.deepEqual((await server.get(`matches/${match}/places`)).items, places);
});

Deno.test("a name with no account and points that do not add up get warnings", async () => {
  await using server = await adminServer();
  const ana = await server.player("Ana");
  await ana.ok("register", { password: "a long password" });
  const cup = { name: "cup", game: "tictactoe", format: "swiss", players: ["ana", "Bo"] };
  const made = await (await server.send("POST", "tournaments", { ...cup, bots: ["easy"] })).json();
  assert.deepEqual(made.warnings, ["These names have no account: Bo."]);
  await ana.ok("enroll", { tournament: "cup" });
  const sheet = await (await server.send("GET", "tournaments/cup/standings?format=csv")).text();
  assert.match(sheet, /,byes,enrolled\r\n1,ana,.*,0,true\r\n1,Bo,.*,0,false\r\n/);
  await server.ok("POST", "tournaments/cup/start");
  await server.ok("DELETE", "tournaments/cup/players/Bo");
  while (!(await server.get("tournaments/cup/matches")).items[0].points);
  const correct = async (points: number[]) =>
    (await server.ok("POST", "tournaments/cup/matches/1/result", { points })).warnings;
  assert.deepEqual(await correct([1, 1]), ["The points add up to 2, where a game gives 1."]);
  assert.deepEqual(await correct([0.5, 0.5]), []);
});

Deno.test("the lists of tournaments are whole, page after page", async () => {
  await using server = await adminServer();
  for (const name of ["cup", "plate", "vase"]) {
    const players = ["Ana", "Bo", "Cy", "Di"];
    await server.ok("POST", "tournaments", {
      name,
      game: "tictactoe",
      format: "round_robin",
      players,
    });
  }
  await server.ok("POST", "tournaments/cup/start");
  const pagesOf = async (path: string, field: string) => {
    const pages = [];
    for (let cursor = ""; cursor !== null;) {
      const { items, next } = await server.get(`${path}?limit=2&cursor=${cursor}`);
      pages.push(items.map((item: Record<string, unknown>) => item[field]));
      cursor = next;
    }
    return pages;
  };
  // Those that are made in one millisecond may come in any order.
  const [first, second, third] = (await server.get("tournaments")).items;
  assert.deepEqual(await pagesOf("tournaments", "name"), [[first.name, second.name], [third.name]]);
  assert.deepEqual(await pagesOf("tournaments/cup/standings", "name"), [["Ana", "Bo"], [
    "Cy",
    "Di",
  ]]);
  assert.deepEqual(await pagesOf("tournaments/cup/matches", "number"), [[1, 2], [3, 4], [5, 6]]);
});
