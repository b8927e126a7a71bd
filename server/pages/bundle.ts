/** Where a page's source starts. */
export interface PageSource {
  /** A TypeScript module. */
  readonly script: URL;
  /** A style sheet, which may `@import` others. */
  readonly style: URL;
}

export interface Bundle {
  readonly script: string;
  readonly style: string;
}

/**
 * Bundles a page for browsers, in memory. The work is done outside the event loop. It takes Deno's
 * unstable feature `bundle`, and permission to read the sources and Deno's npm cache.
 */
export async function bundlePage({ script, style }: PageSource): Promise<Bundle> {
  if (typeof Deno.bundle !== "function") {
    throw new Error("Deno's bundler is off. Run Deno with --unstable-bundle.");
  }
  return { script: await bundleEntry(script), style: await bundleEntry(style) };
}

async function bundleEntry(entry: URL): Promise<string> {
  const { outputFiles, errors } = await Deno.bundle({
    entrypoints: [entry.href],
    platform: "browser",
    minify: true,
    write: false,
  });
  if (errors.length > 0 || !outputFiles?.length) {
    throw new Error(errors.map(describeProblem).join("\n") || `${entry} gave no output`);
  }
  return outputFiles[0].text();
}

function describeProblem({ text, location }: Deno.bundle.Message): string {
  return location ? `${location.file}:${location.line}: ${text}` : text;
}
