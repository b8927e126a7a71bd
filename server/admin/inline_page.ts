import { createHash } from "node:crypto";
import { raw } from "hono/html";
import { PAGE_HEADERS } from "../pages/asset.ts";
import { htmlPage } from "../pages/html_page.ts";

const SHARED_STYLES = ["tokens", "base", "parts"];

export interface InlinePage {
  readonly title: string;
  /** Made with `html`, so that text in it is escaped. */
  readonly body: unknown;
  readonly style: string;
  readonly script?: string;
}

/** Makes a page that asks for no other file. Its policy allows its own style and script by hash. */
export async function inlinePage(page: InlinePage): Promise<Response> {
  const { title, body, script = "" } = page;
  const shared = await Promise.all(
    SHARED_STYLES.map((name) =>
      Deno.readTextFile(new URL(`../../clients/ui/${name}.css`, import.meta.url))
    ),
  );
  // A browser hashes the text after it has turned every line end into LF.
  const [style, code] = [[...shared, page.style].join(""), script]
    .map((text) => text.replaceAll("\r\n", "\n"));
  const head = raw(`<style>${style}</style>${code && `<script type="module">${code}</script>`}`);
  const policy = PAGE_HEADERS["Content-Security-Policy"]
    .replace("script-src 'self'", `script-src ${hashSource(code)}`)
    .replace("style-src 'self'", `style-src ${hashSource(style)}`);
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy };
  return new Response(htmlPage(title, body, head), { headers });
}

function hashSource(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
