/** Rooms, players, ratings and past matches. */
import { plainText } from "../../../../protocol/names.ts";
import type { Page, Rating } from "../../../../protocol/records.ts";
import { roomTitle } from "../../../../protocol/tournament_wording.ts";
import { clip, table } from "../../../../terminal/layout.ts";
import { utcTime } from "../../../../terminal/news.ts";
import { describePace, describeRatings } from "../../../../terminal/terms.ts";
import { describeOutcome } from "../../../../terminal/wording.ts";
import { readGame, readName } from "../arguments.ts";
import { type Dialogue, request } from "../dialogue.ts";
import type { Session } from "../session.ts";
import { page } from "./pages.ts";

const NAMES_COLUMNS = 40;

interface List<Item> {
  /** The name that {@link showTable} finds its strings by. */
  readonly name: string;
  fetch(cursor?: string): Dialogue<Page<Item>>;
  row(item: Item, index: number): string[];
}

/** Fetches a page of a list and shows it, and leaves the next page for `more`. */
function* show<Item>(session: Session, list: List<Item>, cursor?: string, offset = 0): Dialogue {
  const { items, next } = yield* list.fetch(cursor);
  if (items.length === 0 && next === null && cursor !== undefined) return session.tell("no_more");
  const rows = items.map((item, index) => list.row(item, offset + index));
  const rest = next === null ? undefined : () => show(session, list, next, offset + items.length);
  showTable(session, list.name, rows, rest);
}

/** `name` names the strings `<name>.none` and `<name>.columns`, whose headings `|` separates. */
export function showTable(
  session: Session,
  name: string,
  rows: string[][],
  rest?: () => Dialogue,
): void {
  if (rows.length === 0 && !rest) return session.tell(`${name}.none`);
  const headings = session.t(`${name}.columns`).split("|").map((text) =>
    session.paint("dim", text)
  );
  page(session, table([headings, ...rows], session.terminal.columns), rest);
}

export function nameList(session: Session, names: readonly string[]): string {
  return clip(names.join(session.t("list.separator")), NAMES_COLUMNS, "...");
}

export function rooms(session: Session): Dialogue {
  return show(session, {
    name: "rooms",
    fetch: (cursor) => request({ type: "rooms", cursor }),
    row: ({ room, game, status, players, seats, open, seeded, clock, fixture }) => [
      room,
      [
        fixture ? roomTitle({ room, fixture }, session.language) : session.titleOf(game),
        ...describePace({ options: clock }, (key, values) => session.t(key, values)),
      ].join(session.t("list.separator")),
      session.t(open && status === "playing" ? "status.open" : `status.${status}`),
      `${players.length}/${seats} ${nameList(session, players)}` +
      (seeded ? ` (${session.t("room.seeded")})` : ""),
    ],
  });
}

export function who(session: Session): Dialogue {
  return show(session, {
    name: "who",
    fetch: (cursor) => request({ type: "who", cursor }),
    row: ({ name, registered, room, ratings, fixture }) => [
      name,
      session.t(registered ? "who.registered" : "who.guest"),
      room ? roomTitle({ room, fixture }, session.language) : "-",
      describeRatings(ratings, (game) => session.titleOf(game)),
    ],
  });
}

function figuresOf({ rating, matches, wins }: Rating): string[] {
  return [rating, matches, wins].map(String);
}

export function top(session: Session, text: string): Dialogue {
  const game = text === "" ? session.room.game : readGame(session, text);
  if (!game) throw session.misuse("top");
  return show(session, {
    name: "top",
    fetch: (cursor) => request({ type: "top", game: game.id, cursor }),
    row: (rating, index) => [`${index + 1}.`, rating.name, ...figuresOf(rating)],
  });
}

export function* profile(session: Session, text: string): Dialogue {
  const found = yield* request({ type: "profile", name: readName(text) || undefined });
  session.tell(found.registered ? "profile.registered" : "profile.guest", { name: found.name });
  const rows = found.ratings.map((rating) => [session.titleOf(rating.game), ...figuresOf(rating)]);
  showTable(session, "profile", rows);
}

export function history(session: Session, text: string): Dialogue {
  return show(session, {
    name: "history",
    fetch: (cursor) => request({ type: "history", name: readName(text) || undefined, cursor }),
    row: (match) => {
      const names = nameList(session, match.players.map(({ name }) => name));
      const summary = `${names}. ${describeOutcome(match.result, session.readerOf(match))}`;
      return [match.match, utcTime(match.endedAt, "day"), session.titleOf(match.game), summary];
    },
  });
}

export function* refusals(session: Session): Dialogue {
  const { items } = yield* request({ type: "refusals" });
  if (items.length === 0) return session.tell("refusals.none");
  // A message is a whole sentence, which a table would cut short.
  const lines = items.flatMap(({ time, code, message, room = "" }) => [
    session.paint("dim", `${utcTime(time, "second")} UTC ${code} ${room}`.trim()),
    `  ${plainText(message)}`,
  ]);
  page(session, lines);
}
