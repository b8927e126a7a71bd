import { html } from "hono/html";

/** A whole document. `body` and `head` are made with `html`, so that text in them is escaped. */
export function htmlPage(title: string, body: unknown, head?: unknown): string {
  return String(html`
    <!DOCTYPE html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>${title}</title>
        ${head}
      </head>
      <body>${body}</body>
    </html>
  `).trim();
}
