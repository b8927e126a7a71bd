/** Takes the folders of `languages/` in, and lists what each has yet to translate. */
import { dirname, join } from "node:path";
import { allGaps } from "./gaps.ts";
import { indexFiles, ROOT } from "./index.ts";

for (const [path, text] of Object.entries(indexFiles())) {
  Deno.mkdirSync(dirname(join(ROOT, path)), { recursive: true });
  Deno.writeTextFileSync(join(ROOT, path), text);
}
console.log((await allGaps()).join("\n") || "Every language has every string.");
