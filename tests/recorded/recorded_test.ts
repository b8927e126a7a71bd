/** If one of these fails, the rules have changed: raise the game's version and keep the old one. */
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { BUILT_IN_GAMES } from "../../games/built_in.ts";
import { Catalog } from "../../games/engine/catalog.ts";
import { viewOf } from "../../games/engine/match.ts";
import { readReplayFile } from "../../server/replay/file.ts";
import { verifyReplay } from "../../server/replay/verify.ts";

const folder = fileURLToPath(new URL("matches", import.meta.url));
const names = [...Deno.readDirSync(folder)].flatMap(({ name }) =>
  /^\w+(?=\.json)/.exec(name) ?? []
);

Deno.test("every version of every built-in game has a recorded match", () => {
  const wanted = BUILT_IN_GAMES.flatMap((game) => [game, ...game.earlier ?? []]);
  assert.deepEqual(names.toSorted(), wanted.map(({ id, version }) => `${id}_v${version}`).sort());
});

for (const name of names) {
  Deno.test(`the recorded match ${name} plays as it did`, () => {
    const file = readReplayFile(`${folder}/${name}.json`);
    const { game, match } = verifyReplay(new Catalog(BUILT_IN_GAMES), file);
    assert.equal(`${game.id}_v${game.version}`, name);
    assert.deepEqual(
      JSON.parse(JSON.stringify(viewOf(game, match, null, match.now, { reveal: true }))),
      JSON.parse(Deno.readTextFileSync(`${folder}/${name}.view.json`)),
    );
  });
}
