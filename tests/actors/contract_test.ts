/** What a game of teams, of no turns or of a case-sensitive notation asks of its room. */
import assert from "node:assert/strict";
import { defineGame, type Game, refuse, z } from "../../mod.ts";
import { text } from "../../server/transports/text/mod.ts";
import { TestParlor } from "../support/parlor.ts";

const shout = defineGame({
  id: "shout",
  version: 1,
  seats: { min: 2, max: 2 },
  action: z.object({ word: z.enum(["bxc4", "Bxc4"]) }),
  wish: z.object({ team: z.enum(["red", "blue"]).optional() }),
  openWishes: true,
  lineUp: ([first, second]) =>
    first?.team && first.team === second?.team
      ? refuse("illegal_action", "same_team", { team: first.team })
      : null,
  setup: ({ wishes }) => ({ state: { wishes, words: ["", ""] } }),
  view: (state) => state,
  legal: (state, seat) => state.words[seat] ? [] : [{ word: "bxc4" as const }],
  apply: (state, { word }, { seat }) => ({
    state: { ...state, words: state.words.with(seat, word) },
  }),
  result: ({ words }) => words.every(Boolean) ? { winners: [], reason: "draw" } : null,
  text: {
    draw: ({ words }) => [`[${words}]`],
    parse: (line, _view, _seat, typed) =>
      line === "bxc4" ? { actions: [{ word: typed as "bxc4" }] } : null,
    format: ({ word }) => word,
  },
  strings: {
    en: {
      name: "Shout",
      summary: "-",
      rules: "-",
      moves: "-",
      same_team: "Both want {team}.",
      "wish.team.red": "the reds",
    },
  },
}) as Game;

Deno.test("a refused line-up waits, says why, and begins once a wish is changed", async () => {
  await using parlor = await TestParlor.start({ games: [shout] });
  const ana = await parlor.player("Ana");
  await ana.ok("create", { game: "shout", room: "r", wish: { team: "red" } });
  const bob = parlor.open(text);
  bob.send("Bob\r\njoin r team=red\r\n");
  await parlor.clock.advance(100);
  assert.match(bob.text, /Ana \(the reds\)/);
  assert.match(bob.text, /Both want red\./);
  assert.equal(ana.state.status, "waiting");
  assert.deepEqual(ana.state.players.map(({ wish }) => wish), [{ team: "red" }, { team: "red" }]);
  assert.equal((await ana.request({ type: "start" })).message, "Both want red.");
  assert.equal((await ana.request({ type: "wish", wish: { team: "green" } })).code, "bad_request");
  assert.equal((await ana.request({ type: "wish", wish: { seat: 1 } })).code, "bad_request");

  bob.send("wish team=blue\r\n");
  await parlor.clock.advance(100);
  await parlor.restart();
  const back = await parlor.resume(ana);
  assert.deepEqual(back.state.view.wishes, [{ team: "red" }, { team: "blue" }]);
  assert.equal((await back.request({ type: "wish", wish: {} })).code, "not_waiting");
});

Deno.test("a wish stays secret unless the game shows it", async () => {
  await using parlor = await TestParlor.start({ games: [{ ...shout, openWishes: false }] });
  const ana = await parlor.player("Ana");
  await ana.ok("create", { game: "shout", wish: { team: "red" } });
  assert.doesNotMatch(JSON.stringify(ana.state), /red/);
});

Deno.test("parse sees the line as typed, over text and JSON", async () => {
  await using parlor = await TestParlor.start({ games: [shout] });
  const ana = await parlor.player("Ana");
  await ana.ok("create", { game: "shout", room: "r" });
  parlor.open(text).send("Bob\r\njoin r\r\n /Bxc4 \r\n");
  await parlor.clock.advance(100);
  await ana.ok("act", { text: " bxc4" });
  assert.deepEqual(ana.state.view.words, ["bxc4", "Bxc4"]);
});

Deno.test("a game with no turns lists its moves, and the generic bot plays it", async () => {
  await using parlor = await TestParlor.start({ games: [shout] });
  const ana = await parlor.player("Ana");
  await ana.ok("create", { game: "shout" });
  await ana.ok("bot");
  await parlor.clock.advance(2000);
  assert.deepEqual(ana.state.view.words, ["", "bxc4"]);
  assert.deepEqual((await ana.ok("look", { text: true })).moves, ["bxc4"]);
});
