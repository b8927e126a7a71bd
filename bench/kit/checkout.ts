import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

/** What a checkout starts Deno with to serve. Each runs with its own, since they tune V8. */
export async function serveFlags(checkout: string): Promise<string[]> {
  const file = resolve(checkout, "bin/deno_flags.mjs");
  if (existsSync(file)) return (await import(pathToFileURL(file).href)).denoFlags("serve");
  // Release 0.1.0 has them in its task.
  const { tasks } = JSON.parse(await Deno.readTextFile(resolve(checkout, "deno.json")));
  return tasks.serve.match(/--(allow|v8)-\S+/g);
}
