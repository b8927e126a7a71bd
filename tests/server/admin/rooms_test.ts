import assert from "node:assert/strict";
import * as api from "../../../protocol/admin.ts";
import { readReplayFile } from "../../../server/replay/file.ts";
import { scratchFolder } from "../../support/live.ts";
import { mark, ONE_DOOR, winRound } from "../../support/moves.ts";
import { adminServer, duel, MARKUP } from "./console.ts";

Deno.test("an operator opens a contest, starts it, closes it and exports the results", async () => {
  await using server = await adminServer();
  const opened = await server.send("POST", "rooms", {
    game: "battleship",
    room: "Contest",
    options: { size: 20 },
  });
  assert.equal(opened.status, 201);
  assert.equal(api.room.strict().parse(await opened.json()).status, "waiting");
  await server.fails(409, "room_exists", "POST", "rooms", { game: "dara", room: "contest" });
  await server.fails(409, "too_few_players", "POST", "rooms/contest/start");
  assert.deepEqual(await server.get("rooms/contest/results"), { items: [], next: null });

  const names = ["=1+1", MARKUP, 'Zoë, "Z"'];
  for (const name of names) await (await server.player(name)).ok("join", { room: "contest" });
  assert.equal((await server.ok("POST", "rooms/contest/start")).status, "playing");
  await server.ok("DELETE", "rooms/contest");
  await server.fails(404, "no_such_room", "GET", "rooms/contest");

  const { items } = await server.get("rooms/CONTEST/results");
  const { match, endedAt, standings } = api.match.strict().parse(items[0]);
  assert.deepEqual(standings.map(({ name }) => name), names);
  const csv = await server.send("GET", "rooms/contest/results?format=csv");
  assert.equal(
    csv.headers.get("content-disposition"),
    'attachment; filename="Contest-results.csv"',
  );
  const shared = `Contest,${match},battleship,${new Date(endedAt).toISOString()},closed,1`;
  assert.deepEqual((await csv.text()).split("\r\n"), [
    "room,match,game,ended,reason,place,name,seat,score,won,bot",
    `${shared},'=1+1,0,0,false,`,
    `${shared},${MARKUP},1,0,false,`,
    `${shared},"Zoë, ""Z""",2,0,false,`,
    "",
  ]);
  assert.deepEqual(await server.audited(), [
    "open_room Contest",
    "start_room Contest",
    "close_room Contest",
  ]);
});

Deno.test("a name in a path may hold any character", async () => {
  await using server = await adminServer();
  for (
    const name of [
      "a/b",
      "a%2Fb",
      "%",
      "?#&+ x",
      "..\\..",
      "%2e%2e",
      "房间 😀",
      MARKUP,
      "__proto__",
    ]
  ) {
    const path = encodeURIComponent(name);
    await server.ok("POST", "rooms", { game: "dara", room: name });
    assert.equal((await server.get(`rooms/${path}`)).room, name);
    assert.equal((await server.get(`rooms/${path}/results`)).next, null);
    assert.deepEqual(await server.ok("DELETE", `rooms/${path}`), { room: name });
    await server.player(name);
    assert.deepEqual(await server.ok("POST", `players/${path}/kick`), { name });
  }
});

Deno.test("hidden things show only when asked for, which is audited, and a seed never", async () => {
  await using server = await adminServer();
  await server.ok("POST", "rooms", { game: "dara", options: { seed: "hush" } });
  await duel(server, "battleship", undefined, { seats: 2, seed: "hush" });
  const hidden = api.roomDetail.strict().parse(await server.get("rooms/den"));
  assert.equal((await server.audited()).length, 1);
  const revealed = await server.get("rooms/den?reveal=true");
  assert.deepEqual([hidden.revealed, revealed.revealed], [false, true]);
  assert.ok(JSON.stringify(revealed.view).length > JSON.stringify(hidden.view).length + 500);
  assert.equal((await server.audited())[1], "reveal den");
  assert.doesNotMatch(JSON.stringify([revealed, await server.get("audit")]), /hush/);
});

Deno.test("a room's stream follows moves and chat, and ends when the room closes", async () => {
  await using server = await adminServer();
  const [ana] = await duel(server, "tictactoe");
  await using room = await server.stream("rooms/den/events");
  const { seq } = (await room.next())!.data;
  await ana.act(mark(1, 1));
  assert.equal((await room.next())!.data.seq, seq + 1);
  await ana.ok("say", { text: "hi" });
  assert.equal((await room.next())!.data.chat[0].text, "hi");
  await server.ok("DELETE", "rooms/den");
  await room.until((data) => data.room === undefined);
  assert.equal(await room.next(), null);
});

Deno.test("a treasure match shows its places as actors and on a timeline", async () => {
  await using server = await adminServer();
  const [ana, bo] = await duel(server, "treasure", undefined, { ...ONE_DOOR, seats: 2 });
  await ana.act({ type: "enter" });
  await bo.refused("occupied", "act", { action: { type: "enter" } });
  const { places } = await server.get("rooms/den");
  assert.deepEqual(
    places.map(({ seat, what }: api.PlaceEvent) => `${seat} ${what}`),
    ["0 asked", "0 granted", "1 asked", "1 refused"],
  );
  const [place] = (await server.get("actors?kind=treasure_room")).items;
  assert.equal(api.actor.strict().parse(place).parent, "room/den");
  assert.deepEqual((await server.get("actors?parent=room/den")).items, [place]);
  assert.equal((await server.get("actors?search=ROOM/den")).items[0].children, 1);
});

Deno.test("rooms are searched and filtered, private ones too", async () => {
  await using server = await adminServer();
  await duel(server, "tictactoe");
  await server.ok("POST", "rooms", { game: "dara", room: "attic", private: true });
  const found = async (query: string) =>
    (await server.get(`rooms?${query}`)).items.map(({ room }: api.ListedRoom) => room);
  assert.deepEqual(await found("game=&search="), ["den", "attic"]);
  assert.deepEqual(await found("game=dara"), ["attic"]);
  assert.deepEqual(await found("status=playing"), ["den"]);
  assert.deepEqual(await found("search=ANA"), ["den"]);
});

Deno.test("a finished match is listed, stepped through, exported and rated", async () => {
  await using server = await adminServer();
  const [ana, bo] = [await server.player("Ana"), await server.player("Bo")];
  await Promise.all([ana, bo].map((player) => player.ok("register", { password: "long enough" })));
  await ana.ok("create", { game: "tictactoe", room: "den", options: { rounds: 1 } });
  await bo.ok("join", { room: "den" });
  await winRound(ana, bo);

  const [listed] = (await server.get("matches?player=ana&game=tictactoe&room=DEN")).items;
  assert.deepEqual(listed.standings.map((s: api.Standing) => [s.place, s.name, s.won]), [[
    1,
    "Ana",
    true,
  ], [2, "Bo", false]]);
  assert.deepEqual((await server.get("matches?player=nobody")).items, []);
  assert.deepEqual(await server.get(`matches/${listed.match}`), listed);
  const last = api.frame.strict().parse(await server.get(`matches/${listed.match}/frames/99`));
  assert.deepEqual([last.step, last.view], [5, bo.state.view]);

  using folder = scratchFolder();
  const exported = await server.send("GET", `matches/${listed.match}/export`);
  await Deno.writeFile(`${folder.path}/match.json`, exported.body!);
  assert.equal(readReplayFile(`${folder.path}/match.json`).inputs.length, 5);
  const { items } = await server.get("leaderboards/tictactoe");
  assert.deepEqual(items.map(({ name }: { name: string }) => name), ["Ana", "Bo"]);
});

Deno.test("a drain refuses new matches, lets a running one end, and turns /readyz off", async () => {
  await using server = await adminServer();
  const [ana, bo] = await duel(server, "tictactoe", undefined, { rounds: 1 });
  await server.get("/readyz");
  await server.fails(404, "no_such_node", "POST", "drain", { node: "elsewhere" });
  const { node } = await server.ok("POST", "drain");
  await server.fails(503, "draining", "GET", "/readyz");
  await server.get("/healthz");
  await server.fails(409, "draining", "POST", "rooms", { game: "dara" });
  await (await server.player("Cy")).refused("draining", "play", { game: "dara" });
  await winRound(ana, bo);
  assert.deepEqual(ana.state.result.winners, [0]);
  assert.equal((await server.get("stats")).nodes.draining, 1);
  assert.deepEqual(await server.audited(), [`drain ${node}`]);
});
