import { BUILT_IN_GAMES } from "../../games/built_in.ts";
import { battleship } from "../../games/battleship/game.ts";
import { dara } from "../../games/dara/game.ts";
import { gameSuite } from "../../games/testing/suite.ts";

const checks = [
  ...BUILT_IN_GAMES.flatMap((game) => [
    ...gameSuite(game, { matches: 2 }),
    ...Object.keys(game.presets ?? {}).flatMap((preset) => gameSuite(game, { preset, matches: 2 })),
  ]),
  ...gameSuite(dara, { options: { rules: "traditional" }, matches: 2 }),
  ...gameSuite(battleship, { options: { size: 8, shots: 64, turns: true, sonar: true } }),
];

for (const { name, run } of checks) Deno.test(name, run);
