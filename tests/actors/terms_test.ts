import assert from "node:assert/strict";
import { z } from "zod";
import type { Game, Refusal } from "../../games/contract/game.ts";
import { resolveOptions } from "../../games/engine/options.ts";
import { withQuittersLast } from "../../games/engine/quitters.ts";
import { tictactoe } from "../../games/tictactoe/game.ts";
import { errorMessage, translatorFor } from "../../protocol/strings.ts";
import { TestParlor } from "../support/parlor.ts";

const HOUR = 3_600_000;

async function duel(parlor: TestParlor, room: object = {}) {
  const players = [await parlor.player("Ana"), await parlor.player("Bo")];
  for (const player of players) await player.ok("register", { password: "long enough" });
  await players[0].ok("create", { game: "tictactoe", room: "r", ...room });
  await players[1].ok("join", { room: "r" });
  return players[0].state.turn === 0 ? players : players.toReversed();
}

async function latest(parlor: TestParlor) {
  return (await parlor.store.matches({ limit: 1 })).items[0];
}

Deno.test("a kept room waits for its creator, and only for those that it names", async () => {
  await using parlor = await TestParlor.start();
  const [ana, bo, cy] = await Promise.all(["Ana", "Bo", "Cy"].map((name) => parlor.player(name)));
  await ana.ok("create", { game: "dara", room: "r", private: true, keep: true, for: ["bo"] });
  await ana.ok("park");
  await parlor.clock.advance(23 * HOUR);
  const { game, players } = await parlor.connect().ok("peek", { room: "r" });
  assert.deepEqual([game, players], ["dara", ["Ana"]]);
  await cy.refused("room_full", "join", { room: "r" });
  await bo.ok("join", { room: "r" });
  assert.equal(bo.state.status, "waiting");
  await ana.ok("join", { room: "r" });
  assert.equal(bo.state.status, "playing");
});

Deno.test("a chess clock charges each turn, adds its increment, and outlasts a restart", async () => {
  await using parlor = await TestParlor.start();
  const [first, second] = await duel(parlor, { options: { bankMs: 600_000, incrementMs: 2000 } });
  const seats = [first.state.seat, second.state.seat];
  await parlor.clock.advance(400_000);
  await first.ok("act", { text: "5" });
  await parlor.restart();
  const back = [await parlor.resume(first), await parlor.resume(second)];
  const { banksMs } = (await back[0].ok("look")).state;
  assert.deepEqual(seats.map((seat) => banksMs[seat]), [202_000, 600_000]);
  await parlor.clock.advance(599_999);
  assert.equal(await latest(parlor), undefined);
  await parlor.clock.advance(1);
  const { winners, reason } = (await latest(parlor)).result;
  assert.deepEqual([winners, reason], [[seats[0]], "timeout"]);
});

Deno.test("the other player's move ends an offer of a draw, and one that stands can be accepted", async () => {
  await using parlor = await TestParlor.start();
  const [first, second] = await duel(parlor);
  await second.ok("draw");
  await first.ok("act", { text: "5" });
  await first.ok("draw");
  await first.ok("draw");
  assert.equal(await latest(parlor), undefined);
  await second.ok("draw");
  const { winners, reason } = (await latest(parlor)).result;
  assert.deepEqual([winners, reason], [[], "agreed"]);
});

for (const [moves, rated, expected] of [[1, true, false], [2, true, true], [2, false, false]]) {
  Deno.test(`after ${moves} moves with rated: ${rated}, rated is ${expected}`, async () => {
    await using parlor = await TestParlor.start();
    const players = await duel(parlor, { rated });
    for (let at = 0; at < Number(moves); at++) await players[at].ok("act", { text: `${at + 1}` });
    await players[0].ok("resign");
    assert.equal((await latest(parlor)).rated, expected);
  });
}

Deno.test("an action that names another match is refused", async () => {
  await using parlor = await TestParlor.start();
  const [first] = await duel(parlor);
  await first.refused("not_playing", "act", { text: "5", match: "earlier" });
  await first.ok("act", { text: "5", match: first.state.match });
});

Deno.test("a leader who gave up is placed last, and the next wins", () => {
  const ranking = [9, 5, 1].map((score, seat) => ({ seat, place: seat + 1, score }));
  const result = withQuittersLast({ winners: [0], reason: "points", ranking }, [0]);
  assert.deepEqual(result.winners, [1]);
  assert.deepEqual(result.ranking!.map(({ seat, place }) => [seat, place]), [[1, 1], [2, 2], [
    0,
    3,
  ]]);
});

Deno.test("ratings follow a match into lists, rooms and invitations", async () => {
  await using parlor = await TestParlor.start();
  const [winner, loser] = await duel(parlor);
  const shown = () => winner.state.players.map(({ rating }: { rating?: number }) => rating).sort();
  assert.deepEqual(shown(), [1000, 1000]);
  await winner.ok("act", { text: "a1" });
  await loser.ok("act", { text: "b2" });
  await loser.ok("resign");
  const [{ name, rating }] = (await winner.ok("profile")).ratings;
  const guest = await parlor.player("Cy");
  const { items } = await guest.ok("who");
  assert.partialDeepStrictEqual(items, [{ name, ratings: { tictactoe: rating } }]);
  assert.deepEqual(items.at(-1).ratings, {});
  for (const player of [winner, loser]) await player.ok("rematch");
  assert.deepEqual(shown(), [1138, 927]);
  await winner.ok("park");
  await winner.ok("challenge", { name: "Cy", game: "tictactoe", room: "c", options: { seed: 7 } });
  assert.partialDeepStrictEqual((await guest.ok("news")).items, [{ rating, seeded: true }]);
  const { seated, options } = await guest.ok("peek", { room: "c" });
  assert.deepEqual([seated, options.seed], [[{ name, registered: true, rating }], undefined]);
});

Deno.test("a player is watched by name, but not into a private room", async () => {
  await using parlor = await TestParlor.start();
  const [ana, bo, cy] = await Promise.all(["Ana", "Bo", "Cy"].map((name) => parlor.player(name)));
  await ana.ok("create", { game: "dara", room: "Bo" });
  await bo.ok("create", { game: "dara", room: "hidden", private: true });
  await cy.refused("no_such_room", "watch", { name: "Bo" });
  await cy.refused("no_such_player", "watch", { name: "Di" });
  await cy.refused("bad_request", "watch");
  for (const asked of [{ name: "ana" }, { room: "Ana", name: "Ana" }, { room: "Bo", name: "Bo" }]) {
    assert.equal((await cy.ok("watch", asked)).room, "Bo");
  }
});

Deno.test("a slow challenge to Battleship begins, in turns, and has its days", async () => {
  await using parlor = await TestParlor.start();
  const [ana, bo] = [await parlor.player("Ana"), await parlor.player("Bo")];
  const asked = { name: "Bo", game: "battleship", slow: true };
  for (const options of [{ turns: false }, { timeLimitMs: 600_000 }]) {
    await ana.refused("bad_request", "challenge", { ...asked, options });
  }
  const timed = { game: "battleship", options: { turnMs: 30_000 } };
  assert.match((await ana.refused("bad_request", "create", timed)).message, /turns=true/);
  await bo.ok("join", { room: (await ana.ok("challenge", asked)).room });
  await parlor.clock.advance(HOUR);
  assert.partialDeepStrictEqual((await bo.ok("look")).state, { status: "playing", turn: 0 });
});

Deno.test("an option that fails a game's own check is named", () => {
  const options = z.object({ size: z.int().refine((size) => size % 2 === 0, "It must be even.") });
  const refusal = resolveOptions({ ...tictactoe, options } as Game, undefined, { size: 3 });
  assert.match(
    errorMessage(refusal as Refusal, translatorFor("en")).message,
    /“size”\. It must be even/,
  );
  const strings = { en: { "option.size": "Side" }, pt: { "option.size": "Lado: em casas" } };
  assert.match(
    errorMessage(refusal as Refusal, translatorFor("pt", { strings })).message,
    /“Lado”/,
  );
});
