import assert from "node:assert/strict";
import { mark } from "../support/moves.ts";
import { TestParlor } from "../support/parlor.ts";

Deno.test("a move overtakes a flood of costly commands, which are all answered in the end", async () => {
  await using parlor = await TestParlor.start();
  const [player] = await parlor.match("tictactoe");
  const flooders = Array.from({ length: 100 }, () => parlor.connect());
  await parlor.clock.settle();
  for (const flooder of flooders) {
    for (let count = 0; count < 5; count++) flooder.send({ type: "games" });
  }
  const id = player.send({ type: "act", action: mark(0, 0) });
  while (player.messages.at(-1).id !== id) await parlor.clock.turn();
  const answered = () => flooders.reduce((sum, { messages }) => sum + messages.length, 0);
  assert.ok(answered() <= 24, `${answered()} were answered first`);
  await parlor.clock.settle();
  assert.equal(answered(), 500);
});

Deno.test("a flood of costly commands does not keep a bot from thinking", async () => {
  await using parlor = await TestParlor.start();
  const player = await parlor.player("Ana");
  await player.ok("create", { game: "tictactoe" });
  await player.ok("bot", { level: "easy" });
  await player.act(mark(0, 0));
  const flooders = Array.from({ length: 400 }, () => parlor.connect());
  await parlor.clock.settle();
  for (const flooder of flooders) flooder.send({ type: "games" });
  const { seq } = player.state;
  parlor.clock.jump(5000);
  while (player.state.seq === seq) await parlor.clock.turn();
  const answered = flooders.filter(({ messages }) => messages.length > 0).length;
  assert.ok(answered < 100, `${answered} were answered first`);
});
