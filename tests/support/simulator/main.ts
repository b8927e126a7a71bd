import { parseFlags } from "../../../cli/flags.ts";
import { numberFlag } from "../../../server/node/config.ts";
import { simulate } from "./simulate.ts";
import { simulateTournament } from "./tournament.ts";

try {
  const parsed = parseFlags(Deno.args, {
    synopsis: "deno task simulate [flags]",
    about:
      "Runs the real actors through seeded storms of faults, and stops at the first that fails.",
    flags: {
      seeds: numberFlag(1, 1e9).default(1000).describe("How many seeds to run"),
      seed: numberFlag(0, 1e12).optional().describe("The first seed; a random one by default"),
    },
  });
  if (!parsed) Deno.exit(0);
  const { seeds, seed: first = Math.floor(Math.random() * 1e9) } = parsed.flags;
  const totals = { entries: 0, matches: 0, restarts: 0, crashes: 0, sleeps: 0, tournamentGames: 0 };
  for (let count = 1; count <= seeds; count++) {
    const outcome = await simulate(first + count - 1);
    for (const name of Object.keys(totals) as (keyof typeof totals)[]) {
      totals[name] += outcome[name];
    }
    totals.tournamentGames += (await simulateTournament(first + count - 1)).games;
    if (count % 100 === 0 || count === seeds) {
      console.log(`${count} seeds from ${first} pass:`, totals);
    }
  }
} catch (error) {
  console.error((error as Error).cause ?? "", `\n${(error as Error).message}`);
  Deno.exit(1);
}
