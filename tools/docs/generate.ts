import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { BUILT_IN_GAMES } from "../../games/built_in.ts";
import { flagsPage } from "./flags.ts";
import { definitions, protocolSchema } from "./json_schema.ts";
import { referencePage } from "./reference.ts";
import { transcriptPage } from "./transcript.ts";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** The text of every generated file, by its path from the project's root. */
export async function generateDocs(): Promise<Map<string, string>> {
  const defined = definitions(BUILT_IN_GAMES);
  const files = new Map([
    ["docs/flags.md", flagsPage()],
    ["docs/protocol_reference.md", referencePage(defined, BUILT_IN_GAMES)],
    ["docs/protocol.schema.json", JSON.stringify(protocolSchema(defined))],
  ]);
  for (const game of BUILT_IN_GAMES) {
    files.set(`docs/transcripts/${game.id}.md`, await transcriptPage(game));
  }
  for (const [path, text] of files) files.set(path, formatted(path, text));
  return files;
}

/** As `deno fmt` would leave it, so that formatting the project makes no file stale. */
function formatted(path: string, input: string): string {
  const args = ["fmt", "--ext", path.split(".").at(-1)!, "-"];
  return execFileSync(Deno.execPath(), args, { input, cwd: ROOT, encoding: "utf8" });
}
