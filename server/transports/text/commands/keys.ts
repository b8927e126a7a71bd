/** Signing in over SSH, which brings a name and perhaps a key. */
import { type Dialogue, Refused, request } from "../dialogue.ts";
import type { Session } from "../session.ts";
import { comeBack, hello, login } from "./account.ts";

/** Whatever goes wrong, the user is then asked for a name like any other. */
export function* arriveAs(session: Session, name: string): Dialogue {
  try {
    yield* signInAs(session, name);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    session.report(error);
    session.askName();
  }
}

function* signInAs(session: Session, name: string): Dialogue {
  try {
    yield* comeBack(session, { type: "ssh_login", name });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (error.code === "no_such_player") return yield* hello(session, name);
    if (error.code !== "bad_credentials") throw error;
    session.tell("name_has_password", { name });
    yield* login(session, "", name);
  }
}

export function* remember(session: Session): Dialogue {
  yield* request({ type: "ssh_key", remember: true });
  session.tell("key_remembered");
}

export function* forget(session: Session): Dialogue {
  yield* request({ type: "ssh_key", remember: false });
  session.tell("key_forgotten");
}
