/** Names, tokens and accounts. A password is asked for unseen, or a script gives it on the line. */
import { LIMITS } from "../../../../protocol/limits.ts";
import type { Reply } from "../../../../protocol/messages.ts";
import { plainText } from "../../../../protocol/names.ts";
import type { Command } from "../../../../protocol/requests.ts";
import { splitQuoted } from "../arguments.ts";
import { type Dialogue, isRefused, nextLine, Refused, request } from "../dialogue.ts";
import type { Session } from "../session.ts";
import { renewed } from "./devices.ts";
import { askNewPassword, askSecret, untilRight } from "./passwords.ts";
import { catchUp } from "./seats.ts";

type Return = "resume" | "login" | "ssh_login" | "authenticate";

export function* hello(session: Session, name: string): Dialogue {
  if (plainText(name).trim() === "") return session.askName();
  if (session.wire.accountsOnly) return yield* login(session, "", name);
  const { tried } = session;
  try {
    const named = yield* request({ type: "hello", name, linger: true, ...tried && { tried } });
    greet(session, "hello", named);
  } catch (error) {
    // Whoever gives an account's name is likely to type its password next.
    if (!isRefused(error, "name_taken") || !(yield* enterAccount(session, name))) throw error;
  }
}

/** Signs in by the connection's key, or else asks for the password. False if the name is no account's. */
export function* enterAccount(session: Session, name: string): Dialogue<boolean> {
  try {
    yield* comeBack(session, { type: "ssh_login", name });
  } catch (error) {
    if (isRefused(error, "no_such_player")) return false;
    if (!isRefused(error, "bad_credentials")) throw error;
    session.tried = name;
    session.tell("name_has_password", { name });
    yield* tryPasswords(session, name, "ask_password");
  }
  return true;
}

export function* resume(session: Session, text: string): Dialogue {
  const token = plainText(text).normalize("NFKC");
  yield* comeBack(session, { type: "resume", token, share: true });
}

export function* authenticate(session: Session, token: string): Dialogue {
  if (!session.room.state) {
    return yield* comeBack(session, { type: "authenticate", token, share: true });
  }
  yield* request({ type: "reauthenticate", token });
  session.tell("session_renewed");
}

export function* login(session: Session, text: string, name?: string): Dialogue {
  if (text === "" && name === undefined) session.tell("ask_account");
  const given = text === ""
    ? { name: name ?? (yield* nextLine({ secret: false })) }
    : readLogin(text);
  session.tried = given.name;
  const password = given.password || (yield* askSecret(session, "ask_password"));
  const advice = given.guessed && session.t("advice.quote_name");
  if (!(yield* tryPassword(session, given.name, password, advice))) {
    yield* tryPasswords(session, given.name, "ask_password_anew");
  }
}

/** Asks until the password is right, an empty line cancels, or the user begins another sign-in. */
function* tryPasswords(session: Session, name: string, question: string): Dialogue {
  for (;; question = "ask_password_anew") {
    const answer = yield* askSecret(session, question);
    const [, word, rest] = /^(login|resume)\s+(\S.*)/i.exec(answer) ?? [];
    if (word) return yield* (word.toLowerCase() === "login" ? login : resume)(session, rest.trim());
    if (yield* tryPassword(session, name, answer)) return;
  }
}

/** False if it is to be asked for again. At the question for a name, it would become one. */
function* tryPassword(
  session: Session,
  name: string,
  password: string,
  advice?: string,
): Dialogue<boolean> {
  try {
    yield* comeBack(session, { type: "login", name, password, share: true });
  } catch (error) {
    if (!(error instanceof Refused) || error.code === "already_in_room") throw error;
    if (advice && error.code === "bad_credentials") {
      error.message += session.t("sentence.gap") + advice;
    }
    session.report(error);
    return false;
  }
  offerKey(session);
  return true;
}

function offerKey(session: Session): void {
  if (session.wire.key) session.advise("advice.remember");
}

function* comeBack(session: Session, command: Command<Return>): Dialogue {
  const returned = yield* request<Return>(
    { ...command, linger: true, lang: session.chosenLanguage } as Command<Return>,
  );
  // An app's user signs in the same way on a first visit as on any other.
  greet(session, command.type === "authenticate" ? "hello" : "hello_again", returned);
  session.runner.offer("catch_up", catchUp(session, returned));
}

/** Without quotes, a last word that is long enough is taken for the password. */
function readLogin(text: string): { name: string; password?: string; guessed?: true } {
  const quoted = splitQuoted(text);
  if (quoted) return { name: quoted.phrase, password: quoted.rest };
  const words = text.split(/\s+/);
  const password = words.pop()!;
  if (words.length === 0 || [...password].length < LIMITS.passwordMinLength) return { name: text };
  return { name: words.join(" "), password, guessed: true };
}

export function* register(session: Session, given: string): Dialogue {
  yield* request({ type: "register", password: given || (yield* askNewPassword(session)) });
  session.tell("registered");
  offerKey(session);
}

export function* password(session: Session, text: string): Dialogue {
  const given = text === "" ? [] : text.split(/\s+/);
  if (given.length > 2) throw session.misuse("password");
  const { token } = yield* untilRight(session, given[0], "ask_old_password", function* (old) {
    const password = given[1] ??= yield* askNewPassword(session);
    return yield* request({ type: "password", old, password });
  });
  session.tell("password_changed");
  renewed(session, token!);
}

export function* unregister(session: Session, given: string): Dialogue {
  const erase = (password: string): Dialogue<unknown> => request({ type: "unregister", password });
  yield* untilRight(session, given, "ask_unregister", erase);
  session.tell("unregistered");
}

export function token(session: Session): void {
  session.tell("token", { token: session.token ?? "" });
}

function greet(
  session: Session,
  greeting: string,
  { name, token, room }: Reply<"hello"> & { room?: string },
): void {
  session.tell(greeting, { name });
  session.advise("token", { token });
  if (room === undefined) {
    session.tell("advice.lobby", { game: session.catalog.games[0]?.id ?? "" });
  }
}
