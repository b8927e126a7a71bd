import { isRefusal, type Refusal, refuse } from "../../games/contract/game.ts";
import type { ErrorMessage, Notice } from "../../protocol/messages.ts";
import type { Command } from "../../protocol/requests.ts";
import { LOBBY } from "../addresses.ts";
import type { Address } from "../runtime/mod.ts";
import type { Takeover } from "../store.ts";
import { TokenBucket } from "../runtime/token_bucket.ts";
import { hello, login, resume, whyBanned } from "../player/accounts.ts";
import type { Finding } from "../player/errand.ts";
import type { PlayerMessage, Replaced } from "../player/messages.ts";
import type { Session } from "../player/session.ts";
import { arrive, outOfReach } from "../player/visits.ts";

/** One connection's allowance of wrong passwords and tokens. */
const FREE_FAILURES = 5;
const FAILURES_PER_SECOND = 0.1;

type SignInCommand = Command<"hello" | "resume" | "login">;
type End = (how: "quit" | "replaced", why: ErrorMessage | Notice) => void;

/** Gives a player actor its identity, taking it over from the actor of an older connection. */
export class SignIn {
  readonly #session: Session;
  readonly #end: End;
  #failures: TokenBucket | null = null;
  /** While an errand is out: at most one for the identity that it has, and one for the next. */
  #deferred: Replaced[] | null = null;

  constructor(session: Session, end: End) {
    this.#session = session;
    this.#end = end;
  }

  run(command: SignInCommand): void {
    const session = this.#session;
    const refusal = this.#whyNot(command);
    if (refusal) return session.answer(command.id, refusal);
    session.lang = command.lang ?? session.lang;
    const caller = { ...session.caller, views: command.views ?? false };
    const errand = command.type === "hello"
      ? hello(caller, command)
      : command.type === "resume"
      ? resume(caller, command)
      : login(caller, command);
    const deferred: Replaced[] = this.#deferred = [];
    session.runErrand(errand, (finding) => {
      this.#deferred = null;
      this.#found(command, finding);
      for (const message of deferred) this.replaced(message);
    });
  }

  /** Ends the connection, unless it has become someone else since. An errand may yet decide that. */
  replaced(message: Replaced): void {
    if (this.#deferred) return void this.#deferred.push(message);
    const { identity } = this.#session;
    if (identity?.id !== message.player || identity.generation > message.generation) return;
    this.#end("replaced", this.#session.notice("replaced"));
  }

  #whyNot({ type }: SignInCommand): Refusal | null {
    const { identity, link, context } = this.#session;
    if (identity && type === "hello") {
      return refuse("bad_request", "already_named", { name: identity.name });
    }
    if (link) return refuse("already_in_room", undefined, { room: link.name });
    const throttled = type !== "hello" && this.#failures?.waitMs(context.clock.now());
    return throttled ? refuse("rate_limited", "many_failures") : null;
  }

  #found(command: SignInCommand, finding: Finding): void {
    if ("signedIn" in finding) return this.#takeOver(command, finding.signedIn, finding.token);
    const session = this.#session;
    if (isRefusal(finding) && finding.refused === "bad_credentials") {
      this.#failures ??= new TokenBucket(FREE_FAILURES, FAILURES_PER_SECOND);
      this.#failures.borrow(session.context.clock.now());
    }
    session.answer(command.id, finding);
  }

  #takeOver(
    { id, type }: SignInCommand,
    { identity, room, previous }: Takeover,
    token: string,
  ): void {
    const session = this.#session;
    const { context, services: { store } } = session;
    // A guest who logs in lets go of its name. Failing that, the name is free after a restart.
    if (session.identity) store.release(session.identity, context.clock.date()).catch(() => {});
    session.identity = identity;
    session.lang = identity.lang;
    context.cancelTimer("naming");
    context.watch(LOBBY);

    const { name, registered } = identity;
    const reply = type === "hello" ? { name, token } : { name, token, registered };
    const banned = whyBanned(session.caller, name);
    const answer = (outcome: object): void => {
      session.answer(id, banned ?? outcome);
      // At once, so that no command that waits behind this one runs under a banned name.
      if (banned) this.#end("quit", session.error(banned));
    };
    if (room === null) {
      session.report();
      answer(reply);
    } else {
      arrive(session, room, { type: "attach", guest: session.guest }, (outcome) => {
        // An `ok` with no room would say that the seat is gone. The client can ask again.
        if (isRefusal(outcome) && outOfReach(outcome)) return answer(outcome);
        const seated = isRefusal(outcome)
          ? {}
          : { room: outcome.room, seat: outcome.seat, n: outcome.n };
        answer({ ...reply, ...seated });
      });
    }
    // The room hears of this actor before the old one stops, so the seat never looks dropped.
    if (previous === null || previous === context.self) return;
    const replaced = { player: identity.id, generation: identity.generation - 1 };
    context.system.send(previous as Address<PlayerMessage>, { type: "replaced", ...replaced });
  }
}
