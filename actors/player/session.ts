import { type Game, isRefusal, type Refusal } from "../../games/contract/game.ts";
import type { Language, Values } from "../../games/contract/strings.ts";
import type { ErrorMessage, Notice, Ok, ServerMessage } from "../../protocol/messages.ts";
import type { RequestId } from "../../protocol/requests.ts";
import {
  errorMessage,
  type NoticeCode,
  noticeMessage,
  translatorFor,
} from "../../protocol/strings.ts";
import { LOBBY } from "../addresses.ts";
import type { Guest } from "../room/messages.ts";
import type { Context, Route } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import type { Identity } from "../store.ts";
import { type Caller, type Finding, runErrand } from "./errand.ts";
import type { ConnectionOutput, Origin, PlayerMessage } from "./messages.ts";
import type { RoomLink } from "../connection/room_link.ts";

/** What the parts of a player actor share: who the player is, where, and how to tell it things. */
export class Session {
  readonly context: Context<PlayerMessage>;
  readonly services: Services;
  readonly origin: Origin;
  /** Null until it has a name. */
  identity: Identity | null = null;
  link: RoomLink | null = null;
  online = true;
  /** What to do with the finding of the errand that is out, if one is. */
  onFinding: ((finding: Finding) => void) | null = null;
  readonly #connection: Route<ConnectionOutput>;
  #lang: Language = "en";
  readonly #since: number;

  constructor(context: Context<PlayerMessage>, services: Services, origin: Origin) {
    this.context = context;
    this.services = services;
    this.origin = origin;
    this.#connection = context.system.route(origin.connection);
    this.#since = context.clock.date();
  }

  get lang(): Language {
    return this.#lang;
  }

  set lang(lang: Language) {
    if (lang === this.#lang) return;
    this.#lang = lang;
    this.#connection.send({ type: "language", lang });
  }

  get caller(): Caller {
    const { context: { system, self: address }, services, origin: { remote }, lang } = this;
    return { system, services, address, remote, lang, views: this.identity?.views ?? false };
  }

  get guest(): Guest {
    const { id, name, registered, generation, views } = this.identity!;
    return { member: { id, name, registered }, generation, views, online: this.online };
  }

  /** Later commands wait until `then` has had the errand's finding. */
  runErrand(errand: Promise<Finding>, then: (finding: Finding) => void): void {
    this.onFinding = then;
    this.context.pipe(runErrand(errand).then((finding) => ({ type: "errandDone", finding })));
  }

  show(message: ServerMessage): void {
    if (this.online) this.#connection.send(message);
  }

  /** A refusal is always shown; anything else only to a request that has an id. */
  answer(
    id: RequestId | undefined,
    outcome: object,
    game: Game | undefined = this.link?.game,
  ): void {
    if (isRefusal(outcome)) {
      this.services.meter.refused(outcome.refused);
      this.show(this.error(outcome, id, game));
    } else if (id !== undefined) {
      this.show({ type: "ok", id, ...outcome } as Ok);
    }
  }

  error(refusal: Refusal, id?: RequestId, game?: Game): ErrorMessage {
    const t = translatorFor(this.#lang, game);
    const values = refusal.why === "not_a_move" ? { moves: t("moves") } : refusal.values;
    return errorMessage({ ...refusal, values }, t, id);
  }

  notice(code: NoticeCode, values?: Values, why?: string): Notice {
    return noticeMessage(code, translatorFor(this.#lang), values, why);
  }

  /** Tells the lobby who and where this player is. */
  report(): void {
    if (!this.identity) return;
    const { id, name, registered } = this.identity;
    const { context: { system, self: address }, origin: { transport, remote }, link } = this;
    const where = { connected: this.online, room: link?.name ?? null, since: this.#since };
    const presence = { address, id, name, registered, transport, remote, ...where };
    system.send(LOBBY, { type: "present", presence });
  }
}
