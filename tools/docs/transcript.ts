import assert from "node:assert/strict";
import type { Game } from "../../games/contract/game.ts";
import { TestParlor } from "../../tests/support/parlor.ts";
import { Recording } from "./recording.ts";
import { SCRIPTS } from "./scripts.ts";

/** Plays a game's script to its result, and sets it out as a page. */
export async function transcriptPage({ id, strings }: Game): Promise<string> {
  assert(SCRIPTS[id], `The game ${id} needs a script in tools/docs/scripts.ts`);
  await using parlor = await TestParlor.start({ seed: id });
  const recording = new Recording(parlor);
  await SCRIPTS[id](recording);
  assert(recording.over, `The script of ${id} stops before the match has a result`);
  return `# ${strings.en.name}: a transcript

Ana's connection during a match against Bo, as \`deno task docs\` recorded it from the server on a
simulated clock. She sends the lines marked \`>\` and gets those marked \`<\`; \`#\` is a comment.
See [the protocol](../protocol.md) and [this game's fields](../protocol_reference.md#${id}).

\`\`\`text
${recording.lines.join("\n")}
\`\`\`
`;
}
