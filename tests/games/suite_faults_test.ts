import assert from "node:assert/strict";
import { z } from "zod";
import { type Game, refuse } from "../../games/contract/game.ts";
import { gameSuite } from "../../games/testing/suite.ts";
import { nim, type Pile } from "./toy_games.ts";

const { en } = nim.strings;
const { too_few: _refusal, ...noRefusal } = en;
const { "reason.last_stone": _reason, ...noReason } = en;
let calls = 0;

/** A fault, the check that must find it, and what that must say. */
const FAULTS: [Partial<Record<keyof Game, unknown>>, check: string, says: RegExp][] = [
  [{ apply: (state: { stones: number }) => (state.stones--, { state }) }, "no argument", /a copy/],
  [{ result: () => null, legal: () => [], turn: undefined }, "matches end", /has not ended/],
  [{ result: () => ({ winners: [7], reason: "draw" }) }, "matches end", /not all seats/],
  [{ setup: () => ({ state: { stones: 9 + calls++, turn: 0 } }) }, "same inputs", /two different/],
  [
    { apply: ({ stones }: Pile) => ({ state: { stones: stones - 1, turn: 0, calls: calls++ } }) },
    "same inputs",
    /another way/,
  ],
  [{ setup: () => ({ state: { stones: 9, turn: 0, seen: new Set() } }) }, "JSON", /not plain JSON/],
  [{ legal: () => [{ take: 1 }, { take: 3 }] }, "every legal", /is legal.*too_few/],
  [{ strings: { en: noRefusal } }, "refusal", /"too_few", which has no string/],
  [{ strings: { en: { ...en, too_few: "{oops}" } } }, "refusal", /no value for \{oops\}/],
  [{ view: (state: Pile) => ({ ...state, turn: "0" }) }, "views", /schema at "turn"/],
  [{ view: (state: Pile) => ({ ...state, secret: 1 }) }, "views", /fields of its schema/],
  [
    { view: (state: Pile, { seat }: { seat: number }) => ({ ...state, turn: seat ?? 0 }) },
    "views",
    /openInformation is set/,
  ],
  [{ view: () => ({ stones: 0, turn: 0 }) }, "views", /viewIsState is set/],
  [{ schemas: { view: z.unknown(), event: z.string() } }, "events fit", /the event/],
  [{ patch: (view: Pile) => view }, "patches", /patch does not lead/],
  [{ bot: { think: () => [][Symbol.iterator]() } }, "bots", /the easy bot/],
  [{ text: { ...nim.text, format: () => "1" } }, "parse", /does not read back/],
  [{ text: { ...nim.text, draw: () => ["宽".repeat(40)] } }, "boards", /does not fit/],
  [{ text: { ...nim.text, draw: () => Array(19).fill("") } }, "boards", /does not fit/],
  [{ strings: { en: noReason } }, "their words", /"reason.last_stone" is missing/],
  [{ strings: { en, pt: noReason } }, "each language", /pt lacks the string "reason.last_stone"/],
  [{ strings: { en, zh: { ...en, too_few: "不够" } } }, "each language", /placeholders \[\] in zh/],
  [{ options: z.object({ stones: z.int().min(1).max(9) }) }, "options", /has no default/],
  [{ options: z.object({ stones: z.int().default(9) }) }, "options", /has no range/],
  [{ presets: { huge: { stones: 100 } } }, "options", /"huge" is refused/],
];

Deno.test("a sound game passes every check", () => {
  for (const { run } of gameSuite(nim)) assert.doesNotThrow(run);
});

for (const [fault, check, says] of FAULTS) {
  Deno.test(`the suite finds a broken ${Object.keys(fault)[0]}: ${says.source}`, () => {
    const found = gameSuite({ ...nim, ...fault } as Game).find(({ name }) => name.includes(check));
    assert(found);
    assert.throws(found.run, says);
  });
}

Deno.test("a failure names the game and the seed", () => {
  const stubborn = { ...nim, apply: () => refuse("illegal_action") };
  const { run } = gameSuite(stubborn, { seed: "mine" }).at(-1)!;
  assert.throws(run, /^Error: nim, seed "mine-0": .* is legal, but got .*illegal_action/);
});

Deno.test("the suite finds a turn that stays with a seat that is out", () => {
  const forThree = { ...nim, seats: { min: 3, max: 3 } } as Game;
  const check = gameSuite(forThree).find(({ name }) => name.includes("loses the turn"))!;
  assert.throws(check.run, /still on turn after it is out/);
});
