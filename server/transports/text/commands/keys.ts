/** Signing in over SSH, which brings a name and perhaps a key. */
import { type Dialogue, isRefused, request } from "../dialogue.ts";
import type { Session } from "../session.ts";
import { enterAccount, hello } from "./account.ts";
import { untilRight } from "./passwords.ts";

export function* arriveAs(session: Session, name: string): Dialogue {
  if (!(yield* enterAccount(session, name))) yield* hello(session, name);
}

export function* remember(session: Session): Dialogue {
  const command = { type: "ssh_key", remember: true } as const;
  try {
    yield* request(command);
  } catch (error) {
    if (!isRefused(error, "bad_credentials")) throw error;
    const prove = (password: string): Dialogue<unknown> => request({ ...command, password });
    yield* untilRight(session, undefined, "ask_password", prove);
  }
  session.tell("key_remembered");
}

export function* forget(session: Session): Dialogue {
  const { token } = yield* request({ type: "ssh_key", remember: false });
  session.tell("key_forgotten");
  if (token) session.advise("token", { token });
}
