/** `deno task docs`: writes the table of flags, and the protocol's reference, JSON Schema and transcripts. */
import { dirname, join } from "node:path";
import { generateDocs, ROOT } from "./generate.ts";

for (const [path, text] of await generateDocs()) {
  await Deno.mkdir(dirname(join(ROOT, path)), { recursive: true });
  await Deno.writeTextFile(join(ROOT, path), text);
  console.log(path);
}
