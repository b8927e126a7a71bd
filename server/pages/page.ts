import { getLogger } from "@logtape/logtape";
import { Hono } from "hono";
import { html } from "hono/html";
import { assetResponse, PAGE_HEADERS } from "./asset.ts";
import { buildPage, type BuiltPage, type PageSource } from "./build.ts";
import { Bundler } from "./bundler.ts";
import { htmlPage } from "./html_page.ts";

/** The paths that a page's files can have. No other is worth building it for. */
export const PAGE_ROUTES = ["/", "/:file{[^/]+\\.(?:js|css|svg|png|jpe?g|gif|webp|woff2)}"];

/** How long a failed build is remembered, so that visitors cannot keep the bundler busy. */
const RETRY_MS = 5000;

/** The cause stays in the log, since it names the server's files. */
const FAILURE = html`
  <h1>This page could not be built</h1>
  <p>The server is running, and its log gives the cause. Reload to try again.</p>
`;

const logger = getLogger(["parlor", "pages"]);

/** Serves a single-page app. It is built once, on the first request. */
export function servePage(page: PageSource): Hono {
  let building: Promise<BuiltPage | null> | undefined;
  let retryAt = Infinity;

  function built(): Promise<BuiltPage | null> {
    if (building && Date.now() < retryAt) return building;
    retryAt = Infinity;
    return building = build(page).catch(({ message: reason }: Error) => {
      logger.error("Cannot build the page {title}: {reason}", { title: page.title, reason });
      retryAt = Date.now() + RETRY_MS;
      return null;
    });
  }

  return new Hono().on("GET", PAGE_ROUTES, async (context, next) => {
    const assets = (await built())?.assets;
    if (!assets) return context.html(htmlPage(page.title, FAILURE), 503, PAGE_HEADERS);
    const asset = assets.get(`/${context.req.param("file") ?? ""}`);
    return asset ? assetResponse(asset, context.req.raw) : await next();
  });
}

async function build(page: PageSource): Promise<BuiltPage> {
  await using bundler = new Bundler();
  const built = await buildPage(page, bundler);
  for (const fault of built.faults) logger.error("Left out of the page. {fault}", { fault });
  return built;
}
