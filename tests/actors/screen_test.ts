// deno-lint-ignore-file no-explicit-any
import assert from "node:assert/strict";
import { treasure } from "../../games/treasure/game.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { translatorFor } from "../../protocol/strings.ts";
import { describeNext, openRequests, present } from "../../protocol/terms.ts";
import { describeStakes } from "../../terminal/terms.ts";
import { commons } from "../support/commons_game.ts";
import { TestParlor } from "../support/parlor.ts";

const MINUTE_MS = 60_000;

async function party(parlor: TestParlor, game: string, ...names: string[]) {
  const tv = await parlor.player("TV");
  assert.equal((await tv.ok("create", { game, room: "r", screen: true })).seat, null);
  const guests = [];
  for (const name of names) {
    guests.push(await parlor.player(name));
    await guests.at(-1)!.ok("join", { room: "r", wait: true });
  }
  return [tv, ...guests];
}

function names({ state }: any) {
  return state.players.map(({ name }: any) => name);
}

Deno.test("a screen's host runs the room with no seat, and sees what a spectator sees", async () => {
  await using parlor = await TestParlor.start();
  const [tv, ana] = await party(parlor, "battleship", "Ana");
  assert.deepEqual([tv.state.role, ana.state.role], ["host", undefined]);
  assert.deepEqual([ana.state.screen, ana.state.host], [true, null]);
  await tv.refused("too_few_players", "start");
  await tv.ok("bot");
  for (const type of ["start", "bot", "kick", "rematch"]) {
    await ana.refused("not_host", type, { seat: 1 });
  }
  assert.equal((await tv.ok("join", { room: "r" })).seat, null);
  await tv.ok("start");
  const onlooker = await parlor.player("Onlooker");
  await onlooker.refused("room_full", "join", { room: "r" });
  await onlooker.ok("watch", { room: "r" });
  assert.deepEqual((await tv.ok("look")).state.view, onlooker.state.view);
  await tv.refused("not_seated", "resign");
  await tv.refused("not_waiting", "kick", { seat: 0 });
  await tv.refused("not_over", "rematch");
});

Deno.test("a screen is refused for a slow game and a challenge, and bots do not play alone", async () => {
  await using parlor = await TestParlor.start();
  const [tv] = await party(parlor, "tictactoe");
  const ana = await parlor.player("Ana");
  await ana.refused("bad_request", "create", { game: "dara", screen: true, slow: true });
  await ana.refused("bad_request", "challenge", { game: "dara", screen: true, name: "TV" });
  await tv.ok("bot");
  await tv.ok("bot");
  await tv.refused("too_few_players", "start");
  await tv.ok("kick", { seat: 0 });
  await tv.ok("bot");
  assert.equal(new Set(names(tv)).size, 2);
});

Deno.test("Again seats those who stayed and those who waited, also after a kill", async () => {
  await using parlor = await TestParlor.start();
  const first = await party(parlor, "battleship", "Ana", "Bo", "Cy");
  await first[0].ok("start");
  for (const name of ["Di", "Ed"]) {
    first.push(await parlor.player(name));
    assert.equal((await first.at(-1)!.ok("join", { room: "r", wait: true })).seat, null);
  }
  await parlor.restart();
  const back = [];
  for (const one of first) back.push(await parlor.resume(one));
  const [tv, ana, bo, , di, ed] = back;
  assert.deepEqual([tv.state.role, di.state.role, tv.state.next], ["host", "next", ["Di", "Ed"]]);
  await (await parlor.player("Onlooker")).ok("watch", { room: "r" });
  await ed.ok("leave");
  await bo.ok("leave");
  await ana.ok("resign");
  assert.equal(tv.state.status, "over");
  await ana.refused("not_host", "rematch");
  await tv.ok("rematch");
  assert.deepEqual([names(tv), tv.state.next], [["Ana", "Cy", "Di"], undefined]);
  assert.deepEqual([di.state.seat, di.state.role], [2, undefined]);
  await tv.ok("start");
  assert.equal(di.state.status, "playing");
});

Deno.test("a screen's duel needs no word from its guests, and waits for one who is away", async () => {
  await using parlor = await TestParlor.start();
  const [tv, ana, bo] = await party(parlor, "bombman", "Ana", "Bo");
  await tv.ok("start");
  await ana.ok("resign");
  await tv.ok("rematch");
  assert.equal(tv.state.status, "playing");
  await ana.ok("resign");
  await bo.close();
  await tv.ok("rematch");
  assert.equal(tv.state.status, "waiting");
  const cy = await parlor.player("Cy");
  await cy.ok("join", { room: "r", wait: true });
  assert.deepEqual(tv.state.next, ["Cy"]);
  await tv.ok("kick", { seat: 1 });
  assert.equal(cy.state.seat, 1);
  const told = (await parlor.resume(bo)).all("notice");
  assert.deepEqual(told.map(({ code }) => code), ["unseated"]);
});

Deno.test("a kicked guest is told, and kept out for ten minutes by id and by name", async () => {
  await using parlor = await TestParlor.start();
  const [ana, bo] = [await parlor.player("Ana"), await parlor.player("Bo")];
  await ana.ok("create", { game: "battleship", room: "r", keep: true });
  await bo.ok("join", { room: "r" });
  await bo.refused("not_host", "kick", { seat: 0 });
  for (const seat of [0, 2, -1]) await ana.refused("bad_request", "kick", { seat });
  await ana.ok("kick", { seat: 1 });
  assert.deepEqual([names(ana), bo.known.room], [["Ana"], null]);
  assert.match(bo.all("notice").find(({ code }) => code === "unseated").message, /removed you/);
  for (const type of ["join", "watch"]) await bo.refused("room_full", type, { room: "r" });
  await parlor.restart();
  const twin = await parlor.player("bo");
  assert.match((await twin.refused("room_full", "join", { room: "r" })).message, /in 10 min/);
  await parlor.resume(ana);
  await parlor.clock.advance(10 * MINUTE_MS);
  await twin.ok("join", { room: "r" });
});

Deno.test("a guest takes over from a host who is gone, until the screen is back", async () => {
  await using parlor = await TestParlor.start();
  const [tv, ana] = await party(parlor, "battleship", "Ana");
  await tv.close();
  await parlor.clock.advance(MINUTE_MS);
  assert.equal(ana.state.screen, true);
  await parlor.clock.advance(MINUTE_MS);
  assert.deepEqual([ana.state.screen, ana.state.host], [undefined, 0]);
  await ana.ok("bot");
  const woken = await parlor.resume(tv);
  await woken.ok("watch", { room: "r" });
  assert.deepEqual([woken.state.role, ana.state.screen, ana.state.host], ["host", true, null]);
  await woken.ok("leave");
  await ana.ok("start");
});

Deno.test("a phone that locks while the party gathers keeps its seat for a quarter of an hour", async () => {
  await using parlor = await TestParlor.start();
  const [tv, ana] = await party(parlor, "battleship", "Ana");
  await ana.close();
  await parlor.clock.advance(14 * MINUTE_MS);
  assert.deepEqual(names(tv), ["Ana"]);
  await parlor.clock.advance(MINUTE_MS);
  assert.deepEqual(names(tv), []);
});

Deno.test("the line of latecomers has a limit", async () => {
  await using parlor = await TestParlor.start();
  const [tv] = await party(parlor, "dara", ...Array.from({ length: 66 }, (_, at) => `Guest ${at}`));
  assert.equal(tv.state.next.length, 64);
  await (await parlor.player("Last")).refused("room_full", "join", { room: "r", wait: true });
});

Deno.test("an empty screen room lasts while its host is there, and a quarter of an hour more", async () => {
  await using parlor = await TestParlor.start();
  const [tv] = await party(parlor, "treasure");
  await parlor.clock.advance(30 * MINUTE_MS);
  await tv.close();
  await parlor.clock.advance(14 * MINUTE_MS);
  await parlor.connect().refused("name_taken", "hello", { name: "TV" });
  await parlor.connect().ok("peek", { room: "r" });
  await parlor.clock.advance(MINUTE_MS);
  await parlor.connect().refused("no_such_room", "peek", { room: "r" });
});

Deno.test("a screen room counts as one of its host's seats, and ends with quit", async () => {
  await using parlor = await TestParlor.start();
  const tv = await parlor.player("TV");
  for (let count = 0; count < LIMITS.seats; count++) {
    await tv.ok("create", { game: "dara", screen: true });
    await tv.ok("park");
  }
  await tv.refused("limit_reached", "create", { game: "dara", screen: true });
  await tv.ok("quit");
  await parlor.clock.settle();
  assert.deepEqual(await parlor.store.openRooms(), []);
});

Deno.test("a room that people drop into stays awake for its screen, and gives the line a freed seat", async () => {
  const seats = { min: 1, max: 3, lateJoin: true, dropIn: true };
  await using parlor = await TestParlor.start({ games: [{ ...treasure, id: "open", seats }] });
  const [tv, ...guests] = await party(parlor, "open", "Ana", "Bo", "Cy", "Di");
  await guests.shift()!.ok("leave");
  assert.equal(guests[2].state.seat, 0);
  for (const guest of guests) await guest.ok("leave");
  await tv.close();
  await parlor.clock.advance(MINUTE_MS);
  const back = await parlor.resume(tv);
  await parlor.clock.advance(15 * MINUTE_MS);
  assert.equal(back.state.role, "host");
  await back.close();
  await parlor.clock.advance(16 * MINUTE_MS);
  await parlor.player("TV");
});

Deno.test("a screen's host ends a match that is under way, and the party plays again", async () => {
  await using parlor = await TestParlor.start();
  const [host, ana, bo] = await party(parlor, "tictactoe", "Ana", "Bo");
  await host.ok("start");
  await ana.ok("act", { action: { type: "mark", row: 0, col: 0 } });
  await bo.ok("act", { action: { type: "mark", row: 0, col: 1 } });
  const late = await parlor.player("Cy");
  await late.ok("join", { room: "r", wait: true });
  await late.refused("not_seated", "abort");
  await ana.refused("bad_request", "abort");
  await host.ok("abort");
  await host.refused("not_playing", "abort");
  await parlor.restart();
  const [tv] = [await parlor.resume(host), await parlor.resume(ana), await parlor.resume(bo)];
  assert.deepEqual([tv.state.result.reason, tv.state.result.winners], ["aborted", []]);
  await tv.ok("rematch");
  await tv.ok("start");
  assert.equal(tv.state.status, "playing");
});

Deno.test("a screen's host cannot end a rated match", async () => {
  await using parlor = await TestParlor.start();
  const [tv] = await party(parlor, "tictactoe");
  for (const name of ["Ana", "Bo"]) {
    const guest = await parlor.player(name);
    await guest.ok("register", { password: "correct horse" });
    await guest.ok("join", { room: "r" });
  }
  await tv.ok("start");
  assert.deepEqual(openRequests(tv.state), []);
  assert.match((await tv.refused("bad_request", "abort")).message, /is rated/);
  assert.equal(tv.state.status, "playing");
});

Deno.test("a full screen waits for Start, so that its host can give a bot's seat to a guest", async () => {
  await using parlor = await TestParlor.start();
  const [tv] = await party(parlor, "tictactoe", "Ana");
  await tv.ok("bot");
  assert.equal(tv.state.status, "waiting");
  await tv.ok("start");
  const late = await parlor.player("Bo");
  await late.ok("join", { room: "r", wait: true });
  await tv.ok("abort");
  await tv.ok("rematch");
  await tv.ok("kick", { seat: 1 });
  assert.deepEqual([tv.state.status, names(tv)], ["waiting", ["Ana", "Bo"]]);
});

Deno.test("one in line who is away is shown so, and sits on coming back", async () => {
  await using parlor = await TestParlor.start();
  const [tv, , , late] = await party(parlor, "tictactoe", "Ana", "Bo", "Cy");
  const line = () => describeNext(tv.state, translatorFor("en"));
  assert.equal(line(), "In line: Cy");
  await late.close();
  await tv.ok("kick", { seat: 1 });
  assert.equal(line(), "In line, but away: Cy");
  assert.equal((await parlor.resume(late)).state.seat, 1);
});

Deno.test("a match that will be rated is not shown as unrated, in the line or after registering", async () => {
  await using parlor = await TestParlor.start();
  const [, ana, bo] = await party(parlor, "tictactoe", "Ana", "Bo");
  const t = translatorFor("en");
  const seen = await (await parlor.player("Cy")).ok("peek", { room: "r" });
  assert.match(describeStakes(seen, seen.seated, true, t)[0], /rated between accounts$/);
  for (const guest of [ana, bo]) await guest.ok("register", { password: "correct horse" });
  const { state } = await ana.ok("look");
  assert.match(describeStakes(state, state.players, true, t)[0], /, rated$/);
});

Deno.test("a match that people drop into cannot be aborted, and lists only those who are in it", async () => {
  await using parlor = await TestParlor.start({ games: [commons()] });
  const [tv, ana, bo] = await party(parlor, "commons", "Ana", "Bo");
  for (const one of [tv, ana]) {
    assert.match((await one.refused("bad_request", "abort")).message, /has no end/);
  }
  await bo.ok("leave");
  await tv.ok("ping");
  assert.deepEqual(present(tv.state).map(({ name }) => name), ["Ana"]);
});
