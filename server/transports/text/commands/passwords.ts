/** Asking for passwords. After a slip the question comes again, since people then type theirs again. */
import { refuse } from "../../../../protocol/errors.ts";
import { LIMITS } from "../../../../protocol/limits.ts";
import { type Dialogue, isRefused, nextLine } from "../dialogue.ts";
import type { Session } from "../session.ts";

const { passwordMinLength: min, passwordMaxLength: max } = LIMITS;

export function* askSecret(session: Session, question: string): Dialogue<string> {
  if (!session.terminal.device.canHideInput) session.tell("password_shows");
  session.tell(question, { min });
  const answer = yield* nextLine({ secret: true });
  if (answer === "") throw session.mistake("cancelled");
  return answer;
}

export function* askNewPassword(session: Session): Dialogue<string> {
  for (;;) {
    const password = yield* askSecret(session, "ask_new_password");
    const { length } = [...password];
    if (password !== (yield* askSecret(session, "ask_password_again"))) {
      session.report(session.mistake("passwords_differ"));
    } else if (length < min || length > max) {
      session.report(session.explain(refuse("bad_request", "bad_password", { min, max })));
    } else return password;
  }
}

/** Runs `use` with the account's password, which is asked for unless it was `given` and is right. */
export function* untilRight<Outcome>(
  session: Session,
  given: string | undefined,
  question: string,
  use: (password: string) => Dialogue<Outcome>,
): Dialogue<Outcome> {
  for (let password = given || (yield* askSecret(session, question));;) {
    try {
      return yield* use(password);
    } catch (error) {
      if (!isRefused(error, "bad_credentials", "rate_limited")) throw error;
      session.report(error);
    }
    password = yield* askSecret(session, question);
  }
}
