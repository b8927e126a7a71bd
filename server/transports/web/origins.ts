import { UserError } from "../../node/user_error.ts";

/** Which sites' pages may open a WebSocket here. Others could play as their visitors' machines. */
export class AllowedOrigins {
  readonly #origins: Set<string>;

  /** Each is an origin such as `https://example.org`, `null` for pages from a file, or `*`. */
  constructor(origins: readonly string[]) {
    this.#origins = new Set(origins.map(parseOrigin));
  }

  /** A program sends no `Origin`, and the server's own page has the host that was asked for. */
  allows(origin: string | undefined, host: string | undefined): boolean {
    if (origin === undefined || this.#origins.has("*") || this.#origins.has(origin)) return true;
    const page = URL.parse(origin);
    return page !== null && page.host === URL.parse(`${page.protocol}//${host ?? ""}`)?.host;
  }
}

export function parseOrigin(text: string): string {
  if (text === "*" || text === "null") return text;
  const url = URL.parse(text);
  if (url?.protocol === "http:" || url?.protocol === "https:") return url.origin;
  throw new UserError(
    `--allow-origin takes an origin, such as https://example.org, or *, not "${text}".`,
  );
}
