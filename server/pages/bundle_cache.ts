/** Bundles kept on disk, in the user's cache folder. Where that cannot be written, none is kept. */
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { getLogger } from "@logtape/logtape";
import { digest } from "./digest.ts";
import { locatePackage } from "./packages.ts";
import type { Bundle, Recipe } from "./recipe.ts";

const log = getLogger(["parlor", "pages"]);

/** Each is about half a megabyte. The oldest go first. */
const MAX_BUNDLES = 64;

function folder(): string {
  return join(Deno.env.get("XDG_CACHE_HOME") || join(homedir(), ".cache"), "parlor", "pages");
}

async function pathOf(recipe: Recipe): Promise<string> {
  const bundler = await readFile(new URL("./esbuild_worker.ts", import.meta.url), "utf8");
  const key = JSON.stringify([recipe, bundler, locatePackage("esbuild-wasm")]);
  return join(folder(), `${digest(key)}.json`);
}

/** The recipe's bundle, if every file and package that went into it is still the same. */
export async function keptBundle(recipe: Recipe): Promise<Bundle | null> {
  try {
    const bundle: Bundle = JSON.parse(await readFile(await pathOf(recipe), "utf8"));
    for (const [name, url] of Object.entries(bundle.packages)) {
      if (locatePackage(name) !== url) return null;
    }
    for (const [path, known] of Object.entries(bundle.sources)) {
      if (digest(await readFile(path)) !== known) return null;
    }
    return bundle;
  } catch {
    return null;
  }
}

export async function keepBundle(recipe: Recipe, bundle: Bundle): Promise<void> {
  try {
    await mkdir(folder(), { recursive: true, mode: 0o700 });
    const path = await pathOf(recipe);
    // Other servers may read it at any moment, so it appears whole.
    const partial = `${path}.${crypto.randomUUID()}`;
    await writeFile(partial, JSON.stringify(bundle));
    await rename(partial, path);
    await dropOldest();
  } catch (error) {
    log.debug("The page is not kept for the next start: {error}", { error });
  }
}

async function dropOldest(): Promise<void> {
  const paths = (await readdir(folder())).map((name) => join(folder(), name));
  const files = await Promise.all(
    paths.map(async (path) => ({ path, writtenAt: (await stat(path)).mtimeMs })),
  );
  const oldest = files.sort((a, b) => b.writtenAt - a.writtenAt).slice(MAX_BUNDLES);
  for (const { path } of oldest) await rm(path, { force: true });
}
