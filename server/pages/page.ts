import { getLogger } from "@logtape/logtape";
import { Hono } from "hono";
import { html } from "hono/html";
import { type Asset, assetResponse, makeAsset, PAGE_HEADERS } from "./asset.ts";
import { bundlePage, type PageSource } from "./bundle.ts";

export interface PageOptions extends PageSource {
  readonly title: string;
}

/** What a page consists of. It names its files relatively, so it works under any path. */
export const PAGE_PATHS = ["/", "/page.js", "/page.css", "/icon.svg"] as const;
type Assets = Record<typeof PAGE_PATHS[number], Asset>;

/** How long a failed build is remembered, so that visitors cannot keep the bundler busy. */
const RETRY_MS = 5000;

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<rect width="32" height="32" rx="8" fill="#1d4a3c"/>
<path d="M9 26V15a7 7 0 0 1 14 0v11z" fill="#f0b650"/>
<circle cx="19.5" cy="19" r="1.5" fill="#1d4a3c"/></svg>`;

const logger = getLogger(["parlor", "pages"]);

/** Serves a single-page app, which draws into `#app`. It is bundled once, on the first request. */
export function servePage(options: PageOptions): Hono {
  let building: Promise<Assets | null> | undefined;
  let retryAt = Infinity;

  function assets(): Promise<Assets | null> {
    if (building && Date.now() < retryAt) return building;
    retryAt = Infinity;
    return building = build(options).catch((error: Error) => {
      logger.error("Cannot build the page {title}: {reason}", {
        title: options.title,
        reason: error.message,
      });
      retryAt = Date.now() + RETRY_MS;
      return null;
    });
  }

  const app = new Hono();
  for (const path of PAGE_PATHS) {
    app.get(path, async (context) => {
      const built = await assets();
      if (built) return assetResponse(built[path], context.req.raw);
      return context.html(failurePage(options.title), 503, PAGE_HEADERS);
    });
  }
  return app;
}

async function build(options: PageOptions): Promise<Assets> {
  const { script, style } = await bundlePage(options);
  return {
    "/": await makeAsset("text/html", shell(options.title)),
    "/page.js": await makeAsset("text/javascript", script),
    "/page.css": await makeAsset("text/css", style),
    "/icon.svg": await makeAsset("image/svg+xml", ICON),
  };
}

function shell(title: string): string {
  return String(html`
    <!DOCTYPE html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>${title}</title>
        <link rel="icon" href="icon.svg">
        <link rel="stylesheet" href="page.css">
        <script type="module" src="page.js"></script>
      </head>
      <body>
        <div id="app"></div>
        <noscript>${title} needs JavaScript.</noscript>
      </body>
    </html>
  `).trim();
}

/** The cause stays in the log, since it names the server's files. */
function failurePage(title: string): string {
  return String(html`
    <!DOCTYPE html>
    <html lang="en">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>${title}</title>
      <h1>This page could not be built</h1>
      <p>The server is running, and its log gives the cause. Reload to try again.</p>
    </html>
  `).trim();
}
