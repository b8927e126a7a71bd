/** Where each command goes. */
import { isRefusal, type Refusal, refuse } from "../../games/contract/game.ts";
import { cleanChat } from "../../protocol/names.ts";
import type { Command, RequestId } from "../../protocol/requests.ts";
import { LOBBY } from "../addresses.ts";
import type { Address } from "../runtime/mod.ts";
import type { Identity } from "../store.ts";
import { changeAccount } from "./accounts.ts";
import { ASK_TIMEOUT_MS, type Finding } from "./errand.ts";
import { gameInfo, query } from "../connection/queries.ts";
import type { Session } from "./session.ts";
import { leave, visit } from "./visits.ts";

export type OrdinaryCommand = Exclude<Command, Command<"hello" | "resume" | "login" | "quit">>;

export function dispatch(session: Session, command: OrdinaryCommand): void {
  const { identity, link, services } = session;
  const { id } = command;
  switch (command.type) {
    case "ping":
      return session.answer(id, {});
    case "games": {
      const items = services.catalog.games.map((game) => gameInfo(game, session.lang));
      return session.answer(id, { items, next: null });
    }
    case "lang":
      return changeLanguage(session, command);
  }
  if (!identity) return session.answer(id, refuse("name_needed"));
  switch (command.type) {
    case "create":
    case "join":
    case "play":
    case "watch":
      return visit(session, command);
    case "register":
    case "password":
    case "unregister":
      return answerWith(session, id, changeAccount(session.caller, identity, command));
    case "rooms":
    case "who":
    case "top":
    case "profile":
    case "history":
      return answerWith(session, id, query(session.caller, identity, command));
    case "replay": {
      const { match, step = 0, text } = command;
      const frame = services.replays.frame(match, step, "players", text ? session.lang : undefined);
      return answerWith(session, id, frame.then((reply) => isRefusal(reply) ? reply : { reply }));
    }
    case "say":
      return say(session, identity, command);
  }
  if (!link) return session.answer(id, refuse("not_in_room"));
  switch (command.type) {
    case "leave":
      return leave(session, "leave", (refusal) => session.answer(id, refusal ?? {}));
    case "look":
      return link.request({ ...command, lang: session.lang }, id);
    default:
      return link.request(command, id);
  }
}

function answerWith(session: Session, id: RequestId | undefined, errand: Promise<Finding>): void {
  session.runErrand(errand, (finding) => {
    if (!("reply" in finding)) return session.answer(id, finding);
    if (finding.identity) {
      session.identity = finding.identity;
      session.report();
      const { link, guest, context: { system } } = session;
      if (link) system.send(link.address, { type: "accountChanged", guest });
    }
    session.answer(id, finding.reply);
  });
}

function changeLanguage(session: Session, { id, lang }: Command<"lang">): void {
  const { identity, services: { store } } = session;
  session.lang = lang;
  if (!identity) return session.answer(id, {});
  // The language holds for this connection even if it cannot be saved for the next.
  const saving = store.setPreferences(identity.id, { lang, views: identity.views }).catch(() => {});
  answerWith(session, id, saving.then(() => ({ reply: {} })));
}

function say(session: Session, { name }: Identity, { id, text: typed }: Command<"say">): void {
  const { context: { system, clock }, services, origin, link } = session;
  const cleaned = cleanChat(typed);
  if (isRefusal(cleaned)) return session.answer(id, cleaned);
  if (services.sanctions.find("mute", { name, address: origin.remote }, clock.date())) {
    return session.answer(id, refuse("muted"));
  }
  const { text } = cleaned;
  if (link) return link.request({ type: "say", text }, id);
  const said = system.ask(
    LOBBY,
    (replyTo: Address<Refusal | null>) => ({ type: "say" as const, from: name, text, replyTo }),
    ASK_TIMEOUT_MS,
  );
  answerWith(session, id, said.then((refusal) => refusal ?? { reply: {} }));
}
