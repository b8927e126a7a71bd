import assert from "node:assert/strict";
import { askTournament, createTournament } from "../../actors/tournament/ask.ts";
import { Hall } from "../../actors/tournament/hall.ts";
import { TournamentJournal } from "../../actors/tournament/journal.ts";
import { Rooms } from "../../actors/tournament/rooms.ts";
import { guardGame } from "../../games/guard/mod.ts";
import { describeEntry, roomTitle } from "../../protocol/tournament_wording.ts";
import werewolf from "../../examples/werewolf/game.ts";
import { ControlledStore } from "../support/controlled_store.ts";
import { addedNim, withTimer } from "../support/faulty_games.ts";
import { TestParlor } from "../support/parlor.ts";

const NO_SHOW_MS = 5000;
const GUARD = { maxCallMs: 30_000, onProblem: () => {} };

function ask(parlor, question) {
  return parlor.run(askTournament(parlor.system, parlor.core.services, "cup", question));
}

async function begin(parlor, names, settings = {}) {
  const wanted = {
    name: "Cup",
    game: "tictactoe",
    format: "round_robin",
    gamesPerPair: 1,
    noShowMs: NO_SHOW_MS,
    ...settings,
  };
  const made = await createTournament(parlor.core.services, wanted, 0);
  assert.equal(made.status, "waiting");
  const players = [];
  for (const name of names) {
    players.push(await parlor.player(name));
    await players.at(-1).ok("enroll", { tournament: "cup" });
  }
  await ask(parlor, { type: "start" });
  return players;
}

/** Whoever comes later in the list resigns. */
async function resignOnce(players) {
  const loser = players.findLast(({ state }) => state?.status === "playing");
  await loser?.ok("resign");
  return loser;
}

async function table(parlor) {
  const { items } = await ask(parlor, { type: "overview" });
  return items.map(({ place, name, points, lost, forfeited }) =>
    [place, name, points, lost, forfeited].join(" ")
  );
}

const toldOver = ({ messages }) => messages.filter(({ code }) => code === "tournament_over").length;

Deno.test("a round robin seats its players, and one who never comes forfeits", async () => {
  await using parlor = await TestParlor.start();
  const players = await begin(parlor, ["Ana", "Bo", "Cy"], { players: ["Ana", "Bo", "Cy", "Di"] });
  const outsider = await parlor.player("Eve");
  assert.equal((await outsider.request({ type: "enroll", tournament: "cup" })).code, "not_entered");
  while (await resignOnce(players));
  assert.equal((await ask(parlor, { type: "overview" })).tournament.played, 3);
  await parlor.clock.advance(NO_SHOW_MS + 1000);
  assert.deepEqual(await table(parlor), ["1 Ana 3 0 0", "2 Bo 2 1 0", "3 Cy 1 2 0", "4 Di 0 3 3"]);
  assert.deepEqual(players.map(toldOver), [1, 1, 1]);
  assert.equal((await players[0].request({ type: "rematch" })).code, "not_over");
  await players[0].ok("enroll", { tournament: "cup" });
  assert.equal(toldOver(players[0]), 2);
});

Deno.test("lists name a match by its round, and only a lost tie knocks a player out", async () => {
  await using parlor = await TestParlor.start();
  const settings = { format: "knockout", gamesPerPair: 2 };
  const [ana, , , di] = await begin(parlor, ["Ana", "Bo", "Cy", "Di"], settings);
  for (const type of ["seats", "rooms"]) {
    assert.equal(roomTitle((await ana.ok(type)).items[0], "pt"), "Cup, rodada 1");
  }
  const told = ({ messages }) =>
    describeEntry(messages.findLast(({ type }) => type === "entry"), "en");
  await di.ok("resign");
  await parlor.clock.advance(6000);
  assert.match(told(di), /You lost.*Now: round 1/);
  await di.ok("resign");
  await parlor.clock.advance(6000);
  assert.match(told(di), /You lost against Ana in round 1\. You are knocked out/);
  assert.match(told(ana), /no match just now/);
});

Deno.test("each game counts once, with a kill after every result", async () => {
  await using parlor = await TestParlor.start();
  let players = await begin(parlor, ["Ana", "Bo", "Cy", "Di"]);
  const tokens = players.map(({ token }) => ({ token }));
  while (await resignOnce(players)) {
    await parlor.restart();
    players = [];
    for (const token of tokens) players.push(await parlor.resume(token));
    await parlor.clock.advance(600);
  }
  assert.deepEqual(await table(parlor), ["1 Ana 3 0 0", "2 Bo 2 1 0", "3 Cy 1 2 0", "4 Di 0 3 0"]);
  assert.equal((await parlor.store.matches({ limit: 50 })).items.length, 6);
});

Deno.test("one who is kept by another match is told, and forfeits; outsiders get no seat", async () => {
  await using parlor = await TestParlor.start();
  const [busy] = await parlor.match("dara");
  const wanted = {
    name: "cup",
    game: "tictactoe",
    format: "knockout",
    gamesPerPair: 1,
    noShowMs: NO_SHOW_MS,
  };
  await createTournament(parlor.core.services, wanted, 0);
  const [ana, eve] = [await parlor.player("Ana"), await parlor.player("Eve")];
  for (const player of [busy, ana]) await player.ok("enroll", { tournament: "cup" });
  await ask(parlor, { type: "start" });
  assert.equal((await eve.request({ type: "join", room: ana.state.room })).code, "room_full");
  await parlor.clock.advance(NO_SHOW_MS + 1500);
  assert.equal(busy.messages.filter(({ code }) => code === "match_due").length, 1);
  assert.deepEqual(await table(parlor), ["1 Ana 1 0 0", "2 r0 0 1 1"]);
  assert.deepEqual((await eve.ok("rooms")).items.map(({ room }) => room), ["r"]);
});

Deno.test("one who sits down at the last moment plays, and does not also forfeit", async () => {
  const store = new ControlledStore();
  await using parlor = await TestParlor.start({ store });
  const [late] = await parlor.match("dara");
  const cup = { name: "cup", game: "tictactoe", format: "knockout", gamesPerPair: 1 };
  await createTournament(parlor.core.services, { ...cup, noShowMs: NO_SHOW_MS }, 0);
  const ana = await parlor.player("Ana");
  for (const player of [late, ana]) await player.ok("enroll", { tournament: "cup" });
  await ask(parlor, { type: "start" });
  await parlor.clock.advance(NO_SHOW_MS - 400);
  await late.ok("park");
  const release = store.hold();
  late.send({ type: "join", room: ana.state.room });
  await parlor.clock.advance(1500);
  release();
  await parlor.clock.advance(1000);
  await ana.ok("resign");
  assert.deepEqual(await table(parlor), ["1 r0 1 0 0", "2 Ana 0 1 0"]);
});

Deno.test("what a tournament's earlier life still writes is turned down", async () => {
  await using parlor = await TestParlor.start();
  await begin(parlor, ["Ana", "Bo"]);
  const [{ id }] = await parlor.store.tournaments();
  const earlier = new TournamentJournal(parlor.store, id);
  await earlier.read();
  await parlor.restart();
  await parlor.clock.advance(600);
  const late = await earlier.append([{ type: "missed", pairing: 0, players: [0] }]);
  assert.equal(late.refused, "storage_unavailable");
});

Deno.test("a withdrawal forfeits the rest, and a result can be corrected", async () => {
  await using parlor = await TestParlor.start();
  const players = await begin(parlor, ["Ana", "Bo"], { gamesPerPair: 3 });
  await players[0].ok("withdraw", { tournament: "cup" });
  await resignOnce(players);
  assert.deepEqual(await table(parlor), ["1 Bo 2 1 0", "2 Ana 1 2 2"]);
  await ask(parlor, { type: "correct", number: 3, points: [0.5, 0.5] });
  await parlor.restart();
  assert.deepEqual(await table(parlor), ["1 Ana 1.5 1 1", "1 Bo 1.5 1 0"]);
});

Deno.test("heats share a seed, which is closed until all have played", async () => {
  await using parlor = await TestParlor.start();
  const settings = { game: "treasure", format: "heats", options: { seats: 2 } };
  const players = await begin(parlor, ["Ana", "Bo", "Cy", "Di"], settings);
  const [ana, bo, cy, di] = players;
  const matches = [ana.state.match, bo.state.match];
  assert.equal(di.state.match, matches[0]);
  for (const player of [ana, di]) if (player.state.status === "playing") await player.ok("resign");
  assert.equal(ana.all("notice").at(-1).code, "end_sealed");
  assert.equal((await ana.request({ type: "replay", match: matches[0] })).code, "sealed");
  assert.equal((await ana.request({ type: "watch", room: bo.state.room })).code, "sealed");
  assert.deepEqual((await ana.ok("standings", { tournament: "cup", boards: true })).boards, []);
  for (const player of [bo, cy]) if (player.state.status === "playing") await player.ok("resign");
  const [first, second] = [
    await ana.ok("replay", { match: matches[0] }),
    await ana.ok("replay", { match: matches[1] }),
  ];
  assert.ok(first.seed);
  assert.equal(first.seed, second.seed);
});

Deno.test("heats of hidden roles are dealt apart", async () => {
  await using parlor = await TestParlor.start({ games: [guardGame(werewolf, GUARD)] });
  const names = [..."ABCDEFGHIJ"];
  const settings = { game: "werewolf", format: "heats", options: { seats: 5 } };
  const [a, b] = await begin(parlor, names, settings);
  const matches = [a.state.match, b.state.match];
  await parlor.run(askTournament(parlor.system, parlor.core.services, "cup", { type: "delete" }));
  await parlor.clock.advance(1000);
  const records = await Promise.all(matches.map((id) => parlor.store.match(id)));
  assert.notEqual(records[0].setup.seed, records[1].setup.seed);
});

Deno.test("a heat that everyone leaves gives no points", async () => {
  await using parlor = await TestParlor.start();
  const settings = { game: "treasure", format: "heats", options: { seats: 2 } };
  const players = await begin(parlor, ["Ana", "Bo", "Cy", "Di"], settings);
  for (const player of players) await player.ok("resign");
  await parlor.clock.advance(1000);
  const { items } = await ask(parlor, { type: "overview" });
  assert.deepEqual(items.map(({ points }) => points), [0, 0, 0, 0]);
});

for (const game of ["tictactoe", "treasure"]) {
  Deno.test(`enrolling just after the start of heats gives no free point: ${game}`, async () => {
    await using parlor = await TestParlor.start();
    const options = game === "treasure" ? { seats: 2 } : {};
    await begin(parlor, ["Ana", "Bo"], {
      game,
      format: "heats",
      options,
      players: ["Ana", "Bo", "Cy"],
    });
    const cy = await parlor.player("Cy");
    await cy.ok("enroll", { tournament: "cup" });
    await parlor.clock.advance(1000);
    assert.match(
      describeEntry(cy.all("entry").at(-1), "en"),
      /alone in round 1, and did not score/,
    );
  });
}

Deno.test("those who came to a heat that cannot begin have beaten only the absent", async () => {
  await using parlor = await TestParlor.start({ games: [guardGame(werewolf, GUARD)] });
  const settings = { game: "werewolf", format: "heats", players: [..."ABCDE"] };
  const [a] = await begin(parlor, [..."ABCD"], settings);
  await parlor.clock.advance(NO_SHOW_MS + 1000);
  assert.match(describeEntry(a.all("entry").at(-1), "en"), /by forfeit against E\./);
  await ask(parlor, { type: "correct", number: 1, points: [0, 0, 0, 0, 1] });
  await parlor.clock.advance(1000);
  assert.match(describeEntry(a.all("entry").at(-1), "en"), /^You lost against E .* has corrected/);
});

Deno.test("one who drops before the start gives no heat a win by forfeit", async () => {
  await using parlor = await TestParlor.start({ games: [guardGame(werewolf, GUARD)] });
  const settings = { game: "werewolf", format: "heats", options: { seats: 5 } };
  const wanted = { name: "Cup", gamesPerPair: 1, noShowMs: NO_SHOW_MS, ...settings };
  await createTournament(parlor.core.services, wanted, 0);
  const players = [];
  for (const name of "ABCDEFGHIJK") {
    players.push(await parlor.player(name));
    await players.at(-1).ok("enroll", { tournament: "cup" });
  }
  await players.splice(3, 1)[0].close();
  await ask(parlor, { type: "start" });
  await parlor.clock.advance(NO_SHOW_MS + 1000);
  assert.deepEqual(players.map(({ state }) => state?.players.length), Array(10).fill(5));
});

Deno.test("a robot that comes back to the lobby and enrols is taken to its running match", async () => {
  await using parlor = await TestParlor.start();
  const [{ token, state: { room } }] = await begin(parlor, ["Ana", "Bo"]);
  await parlor.restart();
  const robot = await parlor.connect();
  await robot.ok("resume", { token, turns: true, share: true, back: "lobby" });
  await robot.ok("enroll", { tournament: "cup" });
  await robot.ok("ping");
  const order = robot.messages.map(({ type, roomPrefix }) => roomPrefix ? "enrolled" : type);
  assert.ok(order.indexOf("enrolled") < order.indexOf("state"));
  assert.deepEqual([robot.state.room, robot.all("turn").length], [room, 1]);
});

Deno.test("bots play each other with no person there", async () => {
  await using parlor = await TestParlor.start();
  await begin(parlor, [], { bots: ["easy", "easy", "easy"], options: { rounds: 1 } });
  await parlor.clock.advance(60_000);
  const { tournament, pairings } = await ask(parlor, { type: "overview" });
  assert.equal(tournament.status, "over");
  assert.equal(
    pairings.filter(({ match, reason }) => match && !["closed", "abandoned"].includes(reason))
      .length,
    3,
  );
});

Deno.test("deleting a tournament closes its rooms", async () => {
  await using parlor = await TestParlor.start();
  const [ana] = await begin(parlor, ["Ana", "Bo"]);
  await ask(parlor, { type: "delete" });
  assert.deepEqual((await ana.ok("rooms")).items, []);
  assert.equal(toldOver(ana), 1);
  assert.equal(
    (await ana.request({ type: "standings", tournament: "cup" })).code,
    "no_such_tournament",
  );
});

Deno.test("those who are in two tournaments at once play every match of both", async () => {
  await using parlor = await TestParlor.start();
  const { services } = parlor.core;
  const players = await begin(parlor, ["Ana", "Bo", "Cy", "Di"]);
  const league = { name: "League", game: "dara", format: "round_robin", gamesPerPair: 1 };
  await createTournament(services, { ...league, noShowMs: NO_SHOW_MS }, 0);
  for (const player of [1, 3, 0]) await players[player].ok("enroll", { tournament: "league" });
  const askLeague = (type) =>
    parlor.run(askTournament(parlor.system, services, "league", { type }));
  await askLeague("start");
  // Each match lasts longer than anyone is waited for.
  do await parlor.clock.advance(2 * NO_SHOW_MS); while (await resignOnce(players));
  assert.deepEqual(await table(parlor), ["1 Ana 3 0 0", "2 Bo 2 1 0", "3 Cy 1 2 0", "4 Di 0 3 0"]);
  const { items } = await askLeague("overview");
  assert.deepEqual(items.map(({ name, points, forfeited }) => [name, points, forfeited]), [
    ["Ana", 2, 0],
    ["Bo", 1, 0],
    ["Di", 0, 0],
  ]);
  assert.deepEqual(players.map(toldOver), [2, 2, 1, 2]);
});

for (const [options, tries] of [[{}, 2], [{ seed: "shared" }, 1]] as const) {
  Deno.test(`a match that its game cannot finish waits for the operator after try ${tries}`, async () => {
    await using parlor = await TestParlor.start(addedNim(withTimer(10, () => assert.fail("oops"))));
    const players = await begin(parlor, ["Ana", "Bo"], {
      game: "nim",
      format: "knockout",
      options,
    });
    for (let tried = 0; tried < tries; tried++) {
      await parlor.clock.advance(1000);
      await players.find(({ state }) => state.seat === 0).act({ take: 1 });
      await parlor.clock.advance(1000);
    }
    await parlor.restart();
    await parlor.clock.advance(10 * NO_SHOW_MS);
    assert.equal((await parlor.store.matches({ limit: 9 })).items.length, tries);
    assert.partialDeepStrictEqual(await ask(parlor, { type: "overview" }), {
      tournament: { status: "playing", paired: 1 },
      pairings: [{ reason: "game_fault", undecided: true }],
    });
    assert.deepEqual(await table(parlor), ["1 Ana 0 0 0", "1 Bo 0 0 0"]);
    await ask(parlor, { type: "correct", number: 1, points: [0, 1] });
    await parlor.clock.advance(1000);
    assert.equal((await ask(parlor, { type: "overview" })).tournament.status, "over");
    assert.deepEqual(await table(parlor), ["1 Bo 1 0 0", "2 Ana 0 1 0"]);
  });
}

Deno.test("a match that a drain keeps from beginning is waiting", async () => {
  await using parlor = await TestParlor.start();
  const players = await begin(parlor, ["Ana", "Bo"], { gamesPerPair: 2 });
  const statuses = async () =>
    (await ask(parlor, { type: "overview" })).pairings.map(({ status }) => status);
  assert.deepEqual(await statuses(), ["playing", "waiting"]);
  parlor.system.send(parlor.core.services.rooms, { type: "drain" });
  await resignOnce(players);
  await parlor.clock.advance(2 * NO_SHOW_MS);
  assert.deepEqual(await statuses(), ["over", "waiting"]);
});

const entryOf = ({ known }) => known.entries[0];

Deno.test("a due match seats one who waits alone or looks at a slow game, and keeps those seats", async () => {
  await using parlor = await TestParlor.start();
  const cup = { name: "cup", game: "tictactoe", format: "round_robin", gamesPerPair: 1 };
  await createTournament(parlor.core.services, { ...cup, noShowMs: NO_SHOW_MS }, 0);
  const players = [];
  for (const name of ["Ana", "Bo", "Cy", "Di", "Eve"]) players.push(await parlor.player(name));
  const [ana, bo, cy, di, eve] = players;
  for (const player of [bo, eve]) await player.ok("register", { password: "long enough" });
  await ana.ok("create", { game: "dara", room: "kept", keep: true });
  await bo.ok("create", {
    game: "dara",
    room: "slow",
    slow: true,
    options: { turnMs: 86_400_000 },
  });
  await eve.ok("join", { room: "slow" });
  await cy.ok("play", { game: "dara" });
  await di.ok("watch", { room: "slow" });
  const entrants = [ana, bo, cy, di];
  for (const player of entrants) await player.ok("enroll", { tournament: "cup" });
  await ask(parlor, { type: "start" });
  await parlor.clock.advance(2 * NO_SHOW_MS);
  for (const { state } of entrants) {
    assert.partialDeepStrictEqual(state, {
      status: "playing",
      fixture: { tournament: "cup", round: 1 },
    });
  }
  assert.deepEqual(
    entrants.map(({ known }) =>
      known.seats.map(({ listing }) => `${listing.room} ${listing.status}`)
    ),
    [["kept waiting"], ["slow playing"], [], []],
  );
});

Deno.test("an entrant knows a bye, the last result and the final place, also after a restart", async () => {
  await using parlor = await TestParlor.start();
  let players = await begin(parlor, ["Ana", "Bo", "Cy"], { format: "knockout" });
  const tokens = players.map(({ token }) => ({ token }));
  async function restart() {
    await parlor.restart();
    players = [];
    for (const token of tokens) players.push(await parlor.resume(token));
    await parlor.clock.advance(1000);
  }
  await restart();
  assert.equal(entryOf(players[0]).bye, 1);
  assert.deepEqual(entryOf(players[1]).next, {
    round: 1,
    opponents: ["Cy"],
    room: players[1].state.room,
  });
  while (await resignOnce(players));
  const live = players.map(entryOf);
  assert.partialDeepStrictEqual(live[1], {
    last: { round: 2, opponents: ["Ana"], points: 0, reason: "resigned" },
    final: { place: 2, of: 3, winners: ["Ana"] },
  });
  await restart();
  assert.deepEqual(players.map(entryOf), live);
  await ask(parlor, { type: "correct", number: 3, points: [1, 0] });
  await parlor.clock.advance(0);
  assert.equal(entryOf(players[1]).final.place, 1);
  await ask(parlor, { type: "delete" });
  await parlor.clock.advance(0);
  assert.deepEqual(players.flatMap(({ known }) => known.entries), []);
});

Deno.test("a person sees a result before the next match, and a robot does not wait", async () => {
  await using parlor = await TestParlor.start();
  const [first, robot] = await begin(parlor, ["Ana", "Bo"], { gamesPerPair: 2 });
  const ana = parlor.connect();
  await ana.ok("resume", { token: first.token, linger: true });
  await robot.ok("resign");
  await parlor.clock.advance(NO_SHOW_MS / 4 - 100);
  assert.deepEqual([ana.state.status, robot.state.status], ["over", "waiting"]);
  assert.equal(entryOf(ana).last.points, 1);
  await parlor.clock.advance(200);
  assert.deepEqual([ana.state.status, robot.state.status], ["playing", "playing"]);
});

Deno.test("a summons names its tournament alike from any node, and so replaces the last", () => {
  const named = [];
  const system = { send: (_, summons) => named.push(summons.tournament) };
  for (const node of ["lost", "kept"]) {
    const hall = new Hall(0);
    hall.note({ type: "entrant", id: "ana", attendant: { address: "player/ana@kept" } }, 0);
    new Rooms({ system, self: `tournament/cup@${node}` }, {}, hall, "cup").follow(null);
  }
  assert.deepEqual(named, ["cup", "cup"]);
});
