/** Decides what a line is: a name, a command, a move, or a step through a replay. */
import { normalizeLine } from "../../../games/contract/text.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { plainText } from "../../../protocol/names.ts";
import { maybeSecret } from "../../../protocol/secrets.ts";
import { quote } from "./arguments.ts";
import { REQUEST_LINE } from "./browsers.ts";
import { hello } from "./commands/account.ts";
import { move, showBoard } from "./commands/match.ts";
import { more } from "./commands/pages.ts";
import { stepReplay } from "./commands/replay.ts";
import { languageNamed } from "./commands/settings.ts";
import { COMMANDS, SYNONYMS } from "./commands/table.ts";
import { charsetNamed } from "./device/charset.ts";
import type { Dialogue } from "./dialogue.ts";
import { markSeenNews } from "./news.ts";
import type { Session } from "./session.ts";
import { nearest } from "./suggest.ts";

const JSON_LINE = /^\s*\{\s*["']\w+["']\s*:/;
const SECRET_COMMANDS = [...COMMANDS].flatMap(([word, { secret }]) => secret ? word : []);

/** The first word, folded, and the rest as it was typed. A slash may lead, as in chat programs. */
function split(line: string): { word: string; rest: string } {
  const [first, word] = /^\s*[/／]?(\S*)\s*/.exec(line)!;
  return { word: normalizeLine(plainText(word)), rest: line.slice(first.length).trimEnd() };
}

/** The line without any password or token, even after a mistyped command. */
export function redact(session: Session, line: string): string {
  const { word, rest } = split(line);
  const secret = COMMANDS.get(word)?.secret ?? nearest(word, SECRET_COMMANDS);
  if (secret && rest !== "") return `${word} (hidden)`;
  // Any new name may be a password. If it is none, the greeting shows it.
  const misplaced = session.token === null && isName(word, rest)
    ? line.length >= LIMITS.passwordMinLength
    : [line, rest, split(rest).rest].some(maybeSecret);
  return misplaced ? "(hidden)" : line;
}

export function* interpret(session: Session, line: string): Dialogue {
  yield* markSeenNews(session);
  const { word, rest } = split(line);
  if (session.token === null && (REQUEST_LINE.test(line) || JSON_LINE.test(line))) {
    session.tell(JSON_LINE.test(line) ? "not_for_json" : "not_for_browsers");
    session.runner.stop();
    return session.wire.finish();
  }
  if (session.token === null && isName(word, rest)) {
    // Taken for a name, `register <password>` would show the password to everyone.
    if (COMMANDS.get(word)?.secret) throw session.mistake("name_first", { word });
    return yield* hello(session, line);
  }
  if (word !== "" && word !== "more") session.more = null;
  const typed = plainText(line).replace(/^\s*[/／]/, "");
  const text = normalizeLine(typed);
  if (text === "" && session.more) return yield* more(session);
  if (session.replay && (yield* stepReplay(session, session.replay, text))) return;
  if (text === "") return session.room.state ? yield* showBoard(session) : undefined;

  const command = COMMANDS.get(word);
  if (!command?.reserved && (yield* move(session, typed))) return;
  if (!command) throw notUnderstood(session, word);
  const fits = rest === "" ? command.takes !== "text" : command.takes !== undefined;
  if (!fits) throw session.misuse(word);
  yield* command.run(session, command.secret ? rest : plainText(rest).trim()) ?? [];
}

/** Before a name is given, a line is one unless it is plainly a command that needs none. */
function isName(word: string, rest: string): boolean {
  if (["login", "resume", "authenticate"].includes(word)) return false;
  if (rest === "") return !["help", "?", "lang", "color", "screenreader", "quit"].includes(word);
  if (word === "charset") return !charsetNamed(rest);
  if (word === "color" || word === "screenreader") return !/^(on|off)$/.test(normalizeLine(rest));
  return word !== "lang" || !languageNamed(rest);
}

function notUnderstood(session: Session, word: string): Error {
  const { state, game } = session.room;
  const meant = SYNONYMS.get(word) ??
    (session.catalog.find(word) ? `play ${word}` : nearest(word, [...COMMANDS.keys()]));
  const refused = session.mistake("unknown_command", { word: quote(word) }, meant);
  const playing = game && state?.status === "playing" && state.seat !== null;
  const advice = playing ? session.wordsOf(game)("moves") : !meant && session.t("advice.help");
  if (advice) refused.message += session.t("sentence.gap") + advice;
  return refused;
}
