import assert from "node:assert/strict";
import { Catalog } from "../../games/engine/catalog.ts";
import { tictactoe } from "../../games/tictactoe/game.ts";
import { nim } from "./toy_games.ts";

Deno.test("a game is found by its id or its title in any language, however it is typed", () => {
  const catalog = new Catalog([tictactoe, nim]);
  for (
    const name of ["tictactoe", "Tic Tac Toe", "JOGO_DA_VÉLHA", "井字棋", "ｔｉｃｔａｃｔｏｅ"]
  ) {
    assert.equal(catalog.find(name), tictactoe, name);
  }
  assert.equal(catalog.find("chess"), undefined);
});

Deno.test("a title cannot hide an id, and an id cannot be used twice", () => {
  const impostor = { ...nim, id: "other" };
  assert.equal(new Catalog([nim, impostor]).find("nim"), nim);
  assert.throws(() => new Catalog([nim, { ...nim }]), /two games with the id "nim"/);
});

Deno.test("earlier rules stay loadable by their version", () => {
  const revised = { ...nim, version: 2, earlier: [nim] };
  const catalog = new Catalog([revised]);
  assert.deepEqual([1, 2, 3].map((v) => catalog.version("nim", v)), [nim, revised, undefined]);
  assert.equal(catalog.version("chess", 1), undefined);
});
