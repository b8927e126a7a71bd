/**
 * Records a match between bots, for a new game or a new version of its rules:
 * `deno run -A tests/recorded/record.ts <game> [options as JSON]`. It overwrites nothing.
 */
import { BUILT_IN_GAMES } from "../../games/built_in.ts";
import { Catalog } from "../../games/engine/catalog.ts";
import { isRefusal } from "../../games/contract/game.ts";
import { type MatchInput, startMatch, viewOf } from "../../games/engine/match.ts";
import { resolveOptions } from "../../games/engine/options.ts";
import { botPaceMs, botThought, conclude, playOut } from "../../games/testing/playout.ts";
import { seededRandom } from "../../games/contract/random.ts";
import { formatReplayFile, replayFileOf } from "../../server/replay/file.ts";

const [id = "", given = "{}"] = Deno.args;
const game = new Catalog(BUILT_IN_GAMES).find(id);
if (!game) throw new Error(`There is no built-in game "${id}"`);
const resolved = resolveOptions(game, undefined, JSON.parse(given));
if (isRefusal(resolved)) throw new Error(`Bad options: ${JSON.stringify(resolved)}`);
const { options } = resolved;

const levels = (["normal", "easy", "normal"] as const).slice(0, game.seats.max);
const random = seededRandom("bots");
const bot = (seat: number) => ({ seat, level: levels[seat], options, random });
const wishes = levels.map(() => null);
const setup = { seed: "recorded", options, wishes, arrivals: [...levels.keys()], previous: null };

let { match } = startMatch(game, setup);
const inputs: MatchInput[] = [];
const frames = playOut(game, match, {
  random,
  choose: (match, seat, now) => conclude(botThought(game, match, now, bot(seat))),
  paceMs: (seat) => botPaceMs(game, bot(seat)),
});
for (const { input, outcome } of frames) {
  if (isRefusal(outcome)) continue;
  inputs.push(input);
  match = outcome.match;
}

const name = `${game.id}_v${game.version}`;
const startedAt = Date.now();
const file = replayFileOf({
  id: name,
  room: "recorded",
  game: game.id,
  version: game.version,
  setup,
  members: levels.map((bot, seat) => ({ id: "", name: `Bot ${seat + 1}`, registered: false, bot })),
  result: match.result!,
  rated: false,
  startedAt,
  endedAt: startedAt + match.now,
  beganSeq: 0,
  endedSeq: inputs.length,
  inputs,
});
const write = (ending: string, text: string) =>
  Deno.writeTextFileSync(new URL(`matches/${name}${ending}`, import.meta.url), text, {
    createNew: true,
  });
write(".json", formatReplayFile(file));
write(".view.json", `${JSON.stringify(viewOf(game, match, null, match.now, { reveal: true }))}\n`);
console.log(`Recorded ${name}: ${inputs.length} inputs`);
