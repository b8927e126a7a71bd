import assert from "node:assert/strict";
import type { Game } from "../../../games/contract/game.ts";
import { nim } from "../../games/toy_games.ts";
import { scratchFolder } from "../../support/live.ts";
import { adminServer } from "./console.ts";

Deno.test("an operator sees why a room is suspended, and can end it with its moves kept", async () => {
  using folder = scratchFolder();
  const data = folder.path;
  const games = [nim as Game];
  let match;
  {
    await using server = await adminServer({ data, games });
    const [a, b] = [await server.player("a"), await server.player("b")];
    await a.ok("create", { game: "nim", room: "den" });
    await b.ok("join", { room: "den" });
    await a.act({ take: 2 });
    ({ match } = a.state);
    await server.stop();
  }
  {
    await using server = await adminServer({ data });
    const { items: [listed] } = await server.ok("GET", "rooms");
    assert.deepEqual([listed.room, listed.players], ["den", ["a", "b"]]);
    assert.match(listed.suspended, /lacks version 1 of the game "nim"/);
    assert.equal((await server.ok("GET", "rooms/den")).suspended, listed.suspended);
    await server.ok("DELETE", "rooms/den");
    await (await server.player("a")).ok("create", { game: "tictactoe", room: "den" });
  }
  await using server = await adminServer({ data, games });
  const frame = await (await server.player("c")).ok("replay", { match, step: 99 });
  assert.deepEqual([frame.result.reason, frame.rated, frame.view.stones], [
    "game_fault",
    false,
    19,
  ]);
});
