/** Addresses live in the fragment: `#/rooms` is a list, and `#/rooms/<name>` one of its items. */
export const SECTIONS = [
  "overview",
  "rooms",
  "actors",
  "players",
  "addresses",
  "matches",
  "leaderboards",
  "nodes",
  "audit",
] as const;

export type Section = typeof SECTIONS[number];

export interface Route {
  readonly section: Section;
  /** "" for none. */
  readonly subject: string;
}

export function parseRoute(hash: string): Route {
  const [, name, subject = ""] = hash.split("/");
  const section = SECTIONS.find((known) => known === name) ?? "overview";
  try {
    return { section, subject: decodeURIComponent(subject) };
  } catch {
    return { section, subject };
  }
}

export function linkTo(section: Section, subject = ""): string {
  return subject ? `#/${section}/${encodeURIComponent(subject)}` : `#/${section}`;
}
