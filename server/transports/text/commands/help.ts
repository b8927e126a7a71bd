/** What the server can tell without asking an actor. */
import { LANGUAGE_INFO } from "../../../../languages/all/mod.ts";
import type { Game } from "../../../../games/contract/game.ts";
import { normalizeLine } from "../../../../games/contract/text.ts";
import { describeOptions } from "../../../../games/engine/options.ts";
import { table, wrap } from "../../../../terminal/layout.ts";
import { wordFor } from "../../../../terminal/terms.ts";
import { readGame } from "../arguments.ts";
import type { Session } from "../session.ts";
import { page } from "./pages.ts";

/** The commands that each page of help explains, in rows. The first of a row names its string. */
const TOPICS = {
  start: ["login", "resume", "lang", "screenreader", "quit"],
  lobby: [
    "games",
    "rules",
    "play",
    "create",
    "rooms who",
    "peek",
    "join",
    "watch",
    "say",
    "lang",
    "quit",
  ],
  room: [
    "look",
    "hint",
    "moves",
    "rules",
    "say",
    "bot",
    "kick",
    "wish",
    "ready",
    "start",
    "draw",
    "takeback",
    "abort",
    "resign",
    "rematch",
    "leave",
  ],
  friends: [
    "challenge",
    "accept",
    "decline",
    "tell",
    "reply",
    "news",
    "block",
    "unblock",
    "seats",
    "park",
    "devices",
  ],
  tournaments: ["tournaments", "enroll withdraw", "standings"],
  more: [
    ...[
      "register",
      "login",
      "password",
      "unregister",
      "token",
      "resume",
      "authenticate",
      "remember",
      "forget",
    ],
    ...["top", "profile", "history", "replay", "refusals", "color", "charset", "keys", "more"],
    "screenreader",
  ],
};

export function help(session: Session, text: string): void {
  const { game } = session.room;
  const asked = normalizeLine(text);
  if (session.token === null) {
    const { ofApp, accountsOnly } = session.wire;
    if (!ofApp) return showTopic(session, "start", accountsOnly ? [] : [session.t("help.name")]);
    return session.terminal.printLines(explain(session, TOPICS.start.with(0, "authenticate")));
  }
  if (asked === "" && game) {
    const t = session.wordsOf(game);
    return showTopic(session, "room", [`${session.paint("bold", t("name"))}: ${t("moves")}`]);
  }
  if (session.catalog.find(asked)) return rules(session, asked);
  if (asked === "room" || asked === "friends" || asked === "tournaments" || asked === "more") {
    return showTopic(session, asked, []);
  }
  const row = Object.values(TOPICS).flat().find((row) => row.split(" ").includes(asked));
  if (row) return session.terminal.printLines(explain(session, [row]));
  const example = session.t("help.example", { game: session.catalog.games[0]?.id ?? "" });
  showTopic(session, "lobby", [example, session.t("help.see_friends")]);
}

function showTopic(session: Session, topic: keyof typeof TOPICS, lead: readonly string[]): void {
  const { columns } = session.terminal;
  page(session, [
    ...lead.flatMap((paragraph) => wrap(paragraph, columns)),
    ...explain(session, TOPICS[topic]),
    ...wrap(session.t(`help.after_${topic}`), columns),
  ]);
}

function explain(session: Session, rows: readonly string[]): string[] {
  const languageNames = Object.values(LANGUAGE_INFO).map(({ name }) => name).join(", ");
  const cells = rows.map((row) => {
    const words = row.split(" ");
    const usages = words.map((word) => session.usageOf(word)).join(", ");
    return [session.paint("bold", usages), session.t(`help.${words[0]}`, { languageNames })];
  });
  return table(cells, session.terminal.columns);
}

export function games(session: Session): void {
  const rows = session.catalog.games.map((game) => {
    const t = session.wordsOf(game);
    return [session.paint("bold", game.id), t("name"), seatsOf(game), t("summary")];
  });
  const { columns } = session.terminal;
  page(session, [...table(rows, columns), ...wrap(session.t("advice.games"), columns)]);
}

function seatsOf({ seats: { min, max } }: Game): string {
  return min === max ? String(min) : `${min}-${max}`;
}

export function rules(session: Session, text: string): void {
  const game = text === "" ? session.room.game : readGame(session, text);
  if (!game) throw session.misuse("rules");
  const t = session.wordsOf(game);
  const { columns } = session.terminal;
  const options = describeOptions(game).map(({ name, range, default: usual }) => [
    usual === undefined ? name : `${name}=${usual}`,
    `${t(`option.${name}`)} (${range})`,
  ]);
  const presets = Object.keys(game.presets ?? {})
    .map((name) => [name, wordFor(`preset.${name}`, "", t)]);
  const section = (heading: string, rows: string[][]): string[] =>
    rows.length === 0 ? [] : [
      ...wrap(session.paint("bold", session.t(heading, { game: game.id })), columns),
      ...table(rows, columns),
    ];
  page(session, [
    ...wrap(`${session.paint("bold", t("name"))}\n${t("rules")}\n${t("moves")}`, columns),
    ...section("rules.options", options),
    ...section("rules.presets", presets),
  ]);
}
