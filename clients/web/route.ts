import { splitFragment } from "../ui/fragment.ts";

/** Addresses live in the fragment, so the server has one page to serve, under any path. */
const PAGES = [
  "lobby",
  "room",
  "watch",
  "news",
  "tournaments",
  "top",
  "history",
  "replay",
] as const;

export interface Route {
  readonly page: typeof PAGES[number];
  /** The room, game, player or match, or "" for none. */
  readonly subject: string;
}

export function parseRoute(hash: string): Route {
  const { name, subject } = splitFragment(hash);
  return { page: PAGES.find((page) => page === name) ?? "lobby", subject };
}

export function linkTo(page: Route["page"], subject = ""): string {
  if (page === "lobby") return "#/";
  // Chat programs tend to leave a link's closing punctuation out of it.
  const escaped = encodeURIComponent(subject)
    .replace(/[.!'()*~]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  return subject ? `#/${page}/${escaped}` : `#/${page}`;
}

export function namesRoom({ page, subject }: Route): boolean {
  return (page === "room" || page === "watch") && subject !== "";
}

/** The pages that show wherever the player is: the lobby, or their room. */
export function isHome({ page }: Route): boolean {
  return page === "lobby" || page === "room" || page === "watch";
}
