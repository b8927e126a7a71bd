import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { tictactoe } from "../../../games/tictactoe/game.ts";
import type { Game } from "../../../mod.ts";
import { buildPage } from "../../../server/pages/build.ts";
import { Bundler } from "../../../server/pages/bundler.ts";
import { scratchFolder } from "../../support/live.ts";

Deno.test("a broken board is left out, and a page is bundled again only if a source changed", async () => {
  using folder = scratchFolder();
  const file = (name: string, text: string) => {
    Deno.writeTextFileSync(join(folder.path, name), text);
    return pathToFileURL(join(folder.path, name));
  };
  const game = (id: string, source: string) =>
    ({ ...tictactoe, id, board: file(`${id}.tsx`, source) }) as Game;
  const good = game("good", 'import { said } from "./said.ts"; export const board = { said };');
  const page = {
    title: "",
    script: file("main.ts", ""),
    style: file("main.css", ""),
    games: [good],
  };
  file("said.ts", 'export const said = "first";');
  const boardBy = async (bundler: Bundler) =>
    new TextDecoder().decode((await buildPage(page, bundler)).assets.get("/board-good.js")!.plain);

  await using bundler = new Bundler();
  const games = [good, game("bad", '\nimport "./gone.ts";\nexport const board = <;')];
  const { assets, faults } = await buildPage({ ...page, games }, bundler);
  assert.deepEqual([assets.has("/board-good.js"), assets.has("/board-bad.js")], [true, false]);
  assert.match(faults.join(), /^The board of bad: .*bad\.tsx:3: /);

  const ended = new Bundler();
  await ended[Symbol.asyncDispose]();
  assert.match(await boardBy(ended), /first/);
  file("said.ts", 'export const said = "other";');
  await assert.rejects(boardBy(ended), /cannot start/);
  assert.match(await boardBy(bundler), /other/);
});
