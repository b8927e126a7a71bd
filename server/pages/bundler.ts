import { Thread } from "../node/thread.ts";
import { keepBundle, keptBundle } from "./bundle_cache.ts";
import type { Bundle, Recipe } from "./recipe.ts";

/**
 * Bundles for browsers, in a thread that starts only if the cache has no answer. That thread takes
 * some 200 MB, so dispose of a bundler when its work is done.
 */
export class Bundler implements AsyncDisposable {
  readonly #thread = new Thread<Recipe, Bundle>(
    import.meta.resolve("./esbuild_worker.ts"),
    () => Promise.reject(new Error("The bundler's thread cannot start")),
  );

  /** Rejects with a line for each mistake in the sources. */
  async bundle(recipe: Recipe): Promise<Bundle> {
    const kept = await keptBundle(recipe);
    if (kept) return kept;
    const bundle = await this.#thread.run(recipe);
    await keepBundle(recipe, bundle);
    return bundle;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#thread[Symbol.asyncDispose]();
  }
}
