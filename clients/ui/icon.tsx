import type { VNode } from "preact";

const PATHS = {
  close: "M6 6l12 12M18 6L6 18",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  previous: "M15 6l-6 6 6 6",
  next: "M9 6l6 6-6 6",
  down: "M6 9l6 6 6-6",
  send: "M5 12h14M13 6l6 6-6 6",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4 21a8 6 0 0 1 16 0",
  theme: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
  menu: "M4 7h16M4 12h16M4 17h16",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  sound: "M4 10v4h3l5 4V6l-5 4zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  muted: "M4 10v4h3l5 4V6l-5 4zM16 10l5 5M21 10l-5 5",
  cup: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4a4 4 0 0 0 3 5M17 6h3a4 4 0 0 1-3 5M12 14v6M8 20h8",
};

export type IconName = keyof typeof PATHS;

/** A picture beside or in place of a label. Whatever holds it carries the name. */
export function Icon({ name }: { readonly name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
