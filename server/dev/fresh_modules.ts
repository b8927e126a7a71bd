import { registerHooks } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";

/**
 * Lets a file be imported again as it now is. A module is evaluated once for each URL, so the file
 * and all the author's own that it imports are given a query, which `renew` changes.
 */
export class FreshModules implements Disposable {
  /** The paths of the author's files that have been imported. */
  readonly paths: Set<string>;
  readonly #hooks: { deregister(): void };
  #edition = 0;

  constructor(path: string) {
    const entry = pathToFileURL(path).href;
    this.paths = new Set([path]);
    this.#hooks = registerHooks({
      resolve: (specifier, context, next) => {
        const found = next(specifier, context);
        const byTheirs = context.parentURL?.includes("?edition=");
        if (specifier !== entry && !(byTheirs && isAuthors(specifier, found.url))) return found;
        this.paths.add(fileURLToPath(found.url));
        return { ...found, url: `${found.url}?edition=${this.#edition}` };
      },
    });
  }

  renew(): void {
    this.#edition++;
  }

  [Symbol.dispose](): void {
    this.#hooks.deregister();
  }
}

/** A message without the queries. */
export function withPlainUrls(message: string): string {
  return message.replace(/\?edition=\d+/g, "");
}

function isAuthors(specifier: string, url: string): boolean {
  return specifier.startsWith(".") ||
    url.startsWith("file:") && !/^parlor(\/|$)/.test(specifier) &&
      !/\/(node_modules|npm)\//.test(url);
}
