import { type Language, translator } from "../../games/contract/strings.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { ErrorMessage, Notice, Ok, ServerMessage } from "../../protocol/messages.ts";
import type { RequestType } from "../../protocol/requests.ts";
import { Channel, type Failure } from "./channel.ts";
import { Emitter } from "./emitter.ts";
import { type ClientCode, ParlorError, STRINGS } from "./errors.ts";
import { Forecast } from "./forecast.ts";
import { connectorFor } from "./link.ts";
import { Outbox } from "./outbox.ts";
import { RoomCopy } from "./room_copy.ts";
import type { Cause, ClientEvents, ClientOptions, Identity, Status, Timers } from "./types.ts";

const RESUME_ID = "resume";
const NAMING = new Set<RequestType>(["hello", "resume", "login", "authenticate"]);
const ENTERING = new Set<RequestType>(["create", "challenge", "join", "play", "watch"]);
/** Coming back after these would undo what someone chose, or fight another window for the seat. */
const FINAL = new Set(["replaced", "kicked", "banned"]);
const HOPELESS = new Set(["not_parlor", "origin_refused", "closed"]);
const PARTING = new Set(["shutdown", "fault", "no_name"]);

export const systemTimers: Timers = {
  after(delayMs, task) {
    const timer = setTimeout(task, delayMs);
    return () => clearTimeout(timer);
  },
};

/** A player's stay on a server, across as many connections as it takes. */
export class Session {
  readonly events = new Emitter<ClientEvents>();
  readonly room: RoomCopy;
  readonly forecast: Forecast;
  status: Status = { type: "connecting" };
  identity: Identity | null = null;
  language: Language;
  readonly #channel: Channel;
  readonly #outbox: Outbox;
  #attempts = 0;
  /** It may have other seats than the one that it looks at, so a resume must say where to go. */
  #choosesRoom: boolean;
  /** It has asked for a room, and does not know with what outcome. */
  #entering = false;
  /** What the server said of the end that is about to come. */
  #lastWord: Cause | null = null;

  constructor(private readonly url: URL, private readonly options: ClientOptions) {
    const { clock = systemTimers, heartbeatMs = 10_000, timeoutMs = 60_000 } = options;
    const { connector = connectorFor(url) } = options;
    this.language = options.lang ?? "en";
    this.#choosesRoom = options.share ?? false;
    this.#channel = new Channel(url, { connector, clock, heartbeatMs }, {
      up: () => this.#up(),
      message: (message) => this.#receive(message),
      down: (failure) => this.#down(failure),
    });
    this.#outbox = new Outbox({
      clock,
      timeoutMs,
      shared: options.share ?? false,
      send: (text) => this.#channel.send(text),
      state: () => this.room.state,
      error: (code) => this.#error(code),
    });
    this.forecast = new Forecast(clock, (shown) => this.events.emit("shown", shown));
    this.room = new RoomCopy({
      clock,
      patches: options.patches,
      look: (done) => this.#add("look", {}, done),
      replaced: (state) => {
        this.forecast.replaced(state);
        this.events.emit("state", state);
      },
      updated: (change) => {
        this.forecast.updated(change);
        this.events.emit("state", change.state);
        this.events.emit("update", change);
      },
    });
    this.#channel.open();
  }

  request(type: RequestType, fields: { lang?: Language } = {}): Promise<Ok> {
    this.language = fields.lang ?? this.language;
    this.#entering ||= ENTERING.has(type);
    this.#choosesRoom ||= type === "park";
    const all = NAMING.has(type) ? { ...this.#preferences(), ...fields } : fields;
    const meant = type === "act" && { match: this.room.state?.match };
    const answered = type === "act" && "action" in all
      ? this.forecast.guess(all.action)
      : undefined;
    return new Promise((resolve, reject) =>
      this.#add(type, { ...meant, ...all }, (outcome) => {
        answered?.(!(outcome instanceof ParlorError));
        if (outcome instanceof ParlorError) reject(outcome);
        else resolve(outcome);
      })
    );
  }

  retryNow(): void {
    if (this.status.type === "reconnecting") this.#channel.open();
  }

  close({ code, message }: Cause = this.#error("closed")): void {
    if (this.status.type === "closed") return;
    this.status = { type: "closed", cause: { code, message } };
    this.#channel.close();
    this.#outbox.close(new ParlorError(code, message));
    this.room.close();
    this.forecast.close();
    this.events.emit("status", this.status);
  }

  #add(type: RequestType, fields: object, settle: (outcome: Ok | ParlorError) => void): void {
    if (this.status.type === "closed") {
      return settle(new ParlorError(this.status.cause.code, this.status.cause.message));
    }
    this.#outbox.add({
      type,
      fields,
      match: this.room.state?.match,
      settle: (outcome) => {
        if (ENTERING.has(type)) this.#entering = (outcome as ParlorError).code === "unconfirmed";
        if (outcome instanceof ParlorError) this.#refused(type, outcome);
        else this.#accepted(type, outcome);
        settle(outcome);
      },
    });
  }

  #accepted(type: RequestType, ok: Ok): void {
    if (type === "join") this.#outbox.played((ok as Ok<"join">).n);
    if (NAMING.has(type)) this.#named(ok as Ok<"resume">);
    else if (type === "look") this.room.replace((ok as Ok<"look">).state);
    else if (type === "leave" || type === "park") this.room.replace(null);
    else if (type === "quit") this.close();
    else if ((type === "register" || type === "unregister") && this.identity) {
      this.#identify({ ...this.identity, registered: type === "register" });
    } else if (type === "password" || type === "end_devices") {
      const { token } = ok as Ok<"password">;
      if (token && this.identity) this.#identify({ ...this.identity, token });
    }
  }

  #refused(type: RequestType, { code }: ParlorError): void {
    if (code === "not_in_room") this.room.replace(null);
    // These leave a finished or watched room first, and may have done so before they failed.
    else if (ENTERING.has(type) && this.room.state) this.room.refresh();
  }

  #named({ name, token, registered = false, room, n }: Ok<"resume">): void {
    this.#outbox.played(n);
    this.#identify({ name, token, registered });
    if (room === undefined) this.room.replace(null);
  }

  #identify(identity: Identity): void {
    this.identity = identity;
    this.events.emit("identity", identity);
  }

  #receive(message: ServerMessage): void {
    switch (message.type) {
      case "update":
        return this.room.update(message);
      case "state":
        return this.room.replace(message.state);
      case "chat":
        return this.events.emit("chat", message);
      case "whisper":
        return this.events.emit("whisper", message);
      case "invitation":
        return this.events.emit("invitation", message);
      case "result":
        return this.events.emit("result", message);
      case "notice":
        return this.#notice(message);
      case "error":
        if (FINAL.has(message.code)) return this.close(message);
        if (message.id === undefined) return void (this.#lastWord = message);
        return message.id === RESUME_ID ? this.#notResumed(message) : this.#outbox.answer(message);
      case "ok":
        if (message.id !== RESUME_ID) return this.#outbox.answer(message);
        this.#named(message as Ok<"resume">);
        return this.#online((message as Ok<"resume">).n);
    }
  }

  #notice(notice: Notice): void {
    if (PARTING.has(notice.code)) this.#lastWord = notice;
    if (notice.code === "room_closed") this.room.replace(null);
    if (notice.code !== "no_name") this.events.emit("notice", notice);
    if (FINAL.has(notice.code)) this.close(notice);
    else if (notice.code === "goodbye") this.#lastWord = this.#error("closed");
  }

  #up(): void {
    if (!this.identity) return this.#online();
    const { token } = this.identity;
    this.#channel.send(
      JSON.stringify({
        type: "resume",
        id: RESUME_ID,
        token,
        ...this.#preferences(),
        ...this.#place(),
      }),
    );
  }

  #online(playedN?: number): void {
    if (this.status.type === "closed") return;
    this.#attempts = 0;
    this.#entering = false;
    this.#outbox.connected(playedN);
    if (this.status.type !== "online") this.#become({ type: "online" });
  }

  #notResumed(error: ErrorMessage): void {
    if (error.code === "bad_credentials") return this.close({ ...error, code: "expired" });
    this.#lastWord = error;
    this.#down("lost");
  }

  #down(failure: Failure): void {
    const { code, message } = this.#lastWord ?? this.#error(failure);
    const cause = { code, message };
    this.#lastWord = null;
    this.#outbox.disconnected();
    if (this.status.type === "closed") return;
    if (HOPELESS.has(code) || this.options.reconnect === false) {
      return this.close(cause);
    }
    // Someone who is slow to pick a name has lost nothing, and need not hear of it.
    if (code === "no_name") return this.#channel.open();
    const attempt = ++this.#attempts;
    this.#become({ type: "reconnecting", cause, attempt, delayMs: this.#channel.retry(attempt) });
  }

  #become(status: Status): void {
    this.status = status;
    this.events.emit("status", status);
  }

  /** Where a resume is to go. With nothing said, that is the newest seat. */
  #place(): object {
    const { state } = this.room;
    if (this.#entering) return {};
    if (state?.seat === null) return { back: "watch", room: state.room };
    if (!this.#choosesRoom) return {};
    return state ? { back: "seat", room: state.room } : { back: "lobby" };
  }

  #preferences(): object {
    return { lang: this.language, views: this.options.views, share: this.options.share };
  }

  #error(code: ClientCode): ParlorError {
    const t = translator(this.language, STRINGS);
    return new ParlorError(code, t(code, { url: this.url.host, limit: LIMITS.lineBytes }));
  }
}
