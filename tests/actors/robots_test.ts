import assert from "node:assert/strict";
import { TestParlor } from "../support/parlor.ts";

async function duel(parlor: TestParlor, game: string, options = {}) {
  const [ana, bo] = [await parlor.player("Ana", { turns: true }), await parlor.player("Bo")];
  await ana.ok("create", { game, room: "r", options });
  await bo.ok("join", { room: "r" });
  if (ana.state.status === "waiting") await ana.ok("start");
  await parlor.clock.settle();
  return [ana, bo];
}

const mark = (row: number, col: number) => ({ type: "mark", row, col });

Deno.test("turn comes once for each turn, after a resume too, and only if asked for", async () => {
  await using parlor = await TestParlor.start();
  const [ana, bo] = await duel(parlor, "tictactoe", { turnMs: 60_000 });
  const [first] = ana.all("turn");
  assert.deepEqual(
    [first.room, first.match, first.legal.length, first.msLeft, first.view.board],
    ["r", ana.state.match, 9, 60_000, ["...", "...", "..."]],
  );
  const back = await parlor.resume(bo);
  assert.equal(ana.all("turn").length, 1, "the opponent's return is no new turn");
  await ana.act(mark(0, 0));
  await back.act(mark(1, 1));
  await parlor.clock.settle();
  assert.deepEqual(ana.all("turn").map(({ legal }) => legal.length), [9, 7]);
  const again = parlor.connect();
  await again.ok("resume", { token: ana.token, turns: true });
  await parlor.clock.settle();
  assert.deepEqual(again.all("turn").map(({ legal }) => legal.length), [7]);
  assert.deepEqual([bo.all("turn"), back.all("turn")], [[], []]);
});

Deno.test("a refused move is asked for again, and a real-time game keeps its pace", async () => {
  await using parlor = await TestParlor.start();
  const [ana] = await duel(parlor, "treasure", { stepMs: 200 });
  await ana.refused("illegal_action", "act", { action: { type: "exit" } });
  await parlor.clock.advance(219);
  assert.equal(ana.all("turn").length, 1);
  await parlor.clock.advance(1);
  assert.equal(ana.all("turn").length, 2);
  await parlor.clock.advance(1000);
  assert.equal(ana.all("turn").length, 2);
  await ana.ok("ping");
  await parlor.clock.settle();
  assert.equal(ana.all("turn").length, 3);
});

Deno.test("the last 100 refusals are their player's alone, and outlast a restart", async () => {
  await using parlor = await TestParlor.start();
  const [ana, bo] = await duel(parlor, "tictactoe");
  for (let i = 0; i < 120; i++) await ana.refused("bad_request", `type${i}`);
  await parlor.clock.advance(1000);
  const { message } = await ana.refused("illegal_action", "act", { action: mark(7, 7) });
  await parlor.clock.advance(1000);
  assert.deepEqual((await bo.ok("refusals")).items, []);
  await parlor.restart();
  const { items } = await (await parlor.resume(ana)).ok("refusals");
  const { time, ...newest } = items[0];
  assert.deepEqual(newest, { code: "illegal_action", message, room: "r" });
  assert.equal(time, parlor.clock.date() - 1000);
  assert.equal(items.length, 100);
  assert.match(items[99].message, /"type21"/);
});

Deno.test("an empty optional field is an absent one, and a language may name its region", async () => {
  await using parlor = await TestParlor.start();
  const ana = await parlor.player("Ana", { lang: null, views: null, turns: null });
  const blanks = { room: "", preset: "", options: [], wish: { symbol: null }, private: null };
  await ana.ok("create", { game: "tictactoe", ...blanks });
  await ana.ok("bot", { level: "" });
  await ana.ok("act", { action: null, text: "a1", n: null });
  await ana.refused("bad_request", "say", { text: null });
  const bia = await parlor.player("Bia", { lang: "pt-BR" });
  assert.match((await bia.refused("not_in_room", "look")).message, /sala/);
  await bia.refused("bad_request", "lang", { lang: "xx-BR" });
});
