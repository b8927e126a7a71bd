/** Names, tokens and accounts. A password is asked for unseen, or a script gives it on the line. */
import { LIMITS } from "../../../../protocol/limits.ts";
import type { Reply } from "../../../../protocol/messages.ts";
import { plainText } from "../../../../protocol/names.ts";
import type { Command } from "../../../../protocol/requests.ts";
import { splitQuoted } from "../arguments.ts";
import { type Dialogue, nextLine, Refused, request } from "../dialogue.ts";
import type { Session } from "../session.ts";
import { renewed } from "./devices.ts";
import { catchUp } from "./seats.ts";

type Return = "resume" | "login" | "ssh_login" | "authenticate";

export function* hello(session: Session, name: string): Dialogue {
  if (plainText(name).trim() === "") return session.askName();
  if (session.wire.accountsOnly) return yield* login(session, "", name);
  greet(session, "hello", yield* request({ type: "hello", name }));
}

export function* resume(session: Session, text: string): Dialogue {
  const token = plainText(text).normalize("NFKC");
  yield* comeBack(session, { type: "resume", token, share: true });
}

export function* authenticate(session: Session, token: string): Dialogue {
  yield* comeBack(session, { type: "authenticate", token, share: true });
}

export function* login(session: Session, text: string, name?: string): Dialogue {
  if (text === "" && name === undefined) session.tell("ask_account");
  const given = text === ""
    ? { name: name ?? (yield* nextLine({ secret: false })) }
    : readLogin(text);
  const password = given.password || (yield* askSecret(session, "ask_password"));
  try {
    yield* comeBack(session, { type: "login", name: given.name, password, share: true });
  } catch (error) {
    if (error instanceof Refused && error.code === "bad_credentials" && given.guessed) {
      error.message += ` ${session.t("advice.quote_name")}`;
    }
    throw error;
  }
  offerKey(session);
}

function offerKey(session: Session): void {
  if (session.wire.key) session.advise("advice.remember");
}

export function* comeBack(session: Session, command: Command<Return>): Dialogue {
  const returned = yield* request<Return>(
    { ...command, lang: session.chosenLanguage } as Command<Return>,
  );
  greet(session, "hello_again", returned);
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
  const old = given[0] ?? (yield* askSecret(session, "ask_old_password"));
  const password = given[1] ?? (yield* askNewPassword(session));
  const { token } = yield* request({ type: "password", old, password });
  session.tell("password_changed");
  renewed(session, token!);
}

export function* unregister(session: Session, given: string): Dialogue {
  const password = given || (yield* askSecret(session, "ask_unregister"));
  yield* request({ type: "unregister", password });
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

function* askNewPassword(session: Session): Dialogue<string> {
  const password = yield* askSecret(session, "ask_new_password");
  if (password === (yield* askSecret(session, "ask_password_again"))) return password;
  throw session.mistake("passwords_differ");
}

function* askSecret(session: Session, question: string): Dialogue<string> {
  if (!session.terminal.device.canHideInput) session.tell("password_shows");
  session.tell(question, { min: LIMITS.passwordMinLength });
  const answer = yield* nextLine({ secret: true });
  if (answer === "") throw session.mistake("cancelled");
  return answer;
}
