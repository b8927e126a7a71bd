import { BUILT_IN_PATCHES } from "../../games/built_in_views.ts";
import { type Language, translator } from "../../games/contract/strings.ts";
import { type Known, learn, NOTHING_KNOWN, seatCall, SIGN_INS } from "../../protocol/known.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { ErrorMessage, Notice, Ok, ServerMessage, Update } from "../../protocol/messages.ts";
import type { RequestType } from "../../protocol/requests.ts";
import type { Patch } from "../../protocol/room_copy.ts";
import { withChange } from "../../protocol/view_change.ts";
import { Channel, type Failure } from "./channel.ts";
import { Emitter } from "./emitter.ts";
import { type ClientCode, ParlorError, STRINGS } from "./errors.ts";
import { Forecast } from "./forecast.ts";
import { connectorFor } from "./link.ts";
import { Outbox } from "./outbox.ts";
import type { Cause, ClientEvents, ClientOptions, Status, Timers } from "./types.ts";

const RESUME_ID = "resume";
/** The least time between two requests for what is missing, which keeps within the rate limit. */
const CATCH_UP_GAP_MS = 100;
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
  readonly patches: Map<string, Patch>;
  readonly forecast: Forecast;
  status: Status = { type: "connecting" };
  known: Known = NOTHING_KNOWN;
  language: Language;
  readonly #channel: Channel;
  readonly #outbox: Outbox;
  /** Updates were not enough to keep the room current, so the whole of it must be asked for. */
  #stale = false;
  /** Set from a request for what is missing until the next may go. */
  #cancelCatchUp: (() => void) | null = null;
  /** The unread whispers and results that listeners have had. Each comes again at every sign-in. */
  readonly #passed = new Set<number>();
  /** What the next `change` is made to. A robot may have tried its moves on the view that it was given. */
  #viewJson = "null";
  #attempts = 0;
  /** The app's, for the next connection to sign in with, and whether the present one did. */
  #freshToken: string | null = null;
  #cameByApp = false;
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
      state: () => this.known.room,
      error: (code) => this.#error(code),
    });
    this.forecast = new Forecast(clock, (shown) => this.events.emit("shown", shown));
    this.patches = new Map(Object.entries({ ...BUILT_IN_PATCHES, ...options.patches }));
    this.#channel.open();
  }

  now(): number {
    return this.options.clock?.now?.() ?? performance.now();
  }

  request(type: RequestType, fields: { lang?: Language; token?: string } = {}): Promise<Ok> {
    const { appToken } = this.options;
    const asked = this.#ask(type, fields);
    return !appToken ? asked : asked.catch(async (error: ParlorError) => {
      if (error.code !== "session_ended") throw error;
      await this.#ask("reauthenticate", { token: await appToken() });
      return await this.#ask(type, fields);
    });
  }

  #ask(type: RequestType, fields: { lang?: Language; token?: string }): Promise<Ok> {
    this.language = fields.lang ?? this.language;
    this.#entering ||= ENTERING.has(type);
    this.#choosesRoom ||= type === "park";
    const all = SIGN_INS.has(type) ? { ...this.#preferences(), ...fields } : fields;
    const meant = type === "act" && { match: this.known.room?.match };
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
    this.#cancelCatchUp?.();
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
      match: this.known.room?.match,
      settle: (outcome) => {
        if (ENTERING.has(type)) this.#entering = (outcome as ParlorError).code === "unconfirmed";
        if (!(outcome instanceof ParlorError)) this.#accepted(type, outcome);
        // These leave a finished or watched room first, and may have done so before they failed.
        else if (ENTERING.has(type) && this.known.room) this.#stale = true;
        settle(outcome);
      },
    });
  }

  #accepted(type: RequestType, ok: Ok): void {
    if (type === "join" || SIGN_INS.has(type)) this.#outbox.played((ok as Ok<"join">).n);
    else if (type === "quit") this.close();
  }

  #receive(received: ServerMessage): void {
    const before = this.known;
    const message = received.type === "update" ? this.#withView(received) : received;
    const id = "id" in message ? message.id : undefined;
    const asked = id === RESUME_ID ? { type: "resume" } as const : this.#outbox.asked(id);
    const patch = before.room ? this.patches.get(before.room.game) : undefined;
    const known = this.known = learn(before, message, { now: this.now(), asked, patch });
    if (known.room?.view !== before.room?.view && !this.patches.has(known.room?.game ?? "")) {
      this.#viewJson = JSON.stringify(known.room?.view ?? null);
    }
    if (message.type === "update") this.#updated(before, message, patch);
    else if (known.room !== before.room) {
      this.#stale = false;
      this.forecast.replaced(known.room);
      this.events.emit("state", known.room);
    }
    if (known.identity !== before.identity) this.events.emit("identity", known.identity!);
    if (known.news !== before.news) this.events.emit("news", known.news);
    this.#pass(message, before);
    if (known !== before) this.events.emit("change", undefined);
    this.#catchUp();
  }

  #withView({ change, ...update }: Update): Update {
    return change ? { ...update, view: withChange(JSON.parse(this.#viewJson), change) } : update;
  }

  #updated(
    { room: before }: Known,
    { room, seq, view, events = [], takenBack }: Update,
    patch?: Patch,
  ): void {
    const state = this.known.room;
    if (!state || state === before) {
      return void (this.#stale ||= room === state?.room && seq > state.seq);
    }
    this.#stale ||= view === undefined && events.length > 0 && !patch;
    this.forecast.updated({ state, events });
    this.events.emit("state", state);
    this.events.emit("update", { state, events, ...takenBack && { takenBack } });
  }

  /** Asks for what the pushes have left missing: the whole room, or some of its moves. */
  #catchUp(): void {
    const { room, moves } = this.known;
    if (
      this.#cancelCatchUp || !room || !this.#stale && !moves?.gap || this.status.type === "closed"
    ) return;
    const { clock = systemTimers } = this.options;
    const done = (): void => {
      if (this.status.type === "closed") return;
      this.#cancelCatchUp = clock.after(CATCH_UP_GAP_MS, () => {
        this.#cancelCatchUp = null;
        this.#catchUp();
      });
    };
    this.#cancelCatchUp = () => {};
    if (this.#stale) this.#add("look", {}, done);
    else this.#add("moves", { cursor: String(moves!.gap!.after) }, done);
  }

  /** Gives a message to whoever listens or waits for it. */
  #pass(message: ServerMessage, before: Known): void {
    switch (message.type) {
      case "whisper":
      case "result":
        if (this.#passed.has(message.item)) return;
        this.#passed.add(message.item);
        return this.events.emit(message.type, message);
      case "read":
        return void this.#passed.delete(message.item);
      case "chat":
      case "invitation":
        return this.events.emit(message.type, message);
      case "seat":
        return this.events.emit("seat", { ...message, call: seatCall(before, message) });
      case "notice":
        return this.#notice(message);
      case "error":
        if (FINAL.has(message.code)) return this.close(message);
        if (message.id === undefined) return void (this.#lastWord = message);
        return message.id === RESUME_ID ? this.#notResumed(message) : this.#outbox.answer(message);
      case "ok":
        return message.id === RESUME_ID
          ? this.#online((message as Ok<"resume">).n)
          : this.#outbox.answer(message);
    }
  }

  #notice(notice: Notice): void {
    if (PARTING.has(notice.code)) this.#lastWord = notice;
    if (notice.code !== "no_name") this.events.emit("notice", notice);
    if (FINAL.has(notice.code)) this.close(notice);
    else if (notice.code === "goodbye") this.#lastWord = this.#error("closed");
  }

  #up(): void {
    const { identity } = this.known;
    const fresh = this.#freshToken;
    this.#freshToken = null;
    this.#cameByApp = fresh !== null;
    if (!identity) return this.#online();
    this.#channel.send(
      JSON.stringify({
        type: fresh === null ? "resume" : "authenticate",
        id: RESUME_ID,
        token: fresh ?? identity.token,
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
    if (error.code === "bad_credentials") return void this.#returnByApp(error);
    this.#lastWord = error;
    this.#down("lost");
  }

  /** Parlor's own token is no good any more, so only a fresh one of the app's leads back. */
  async #returnByApp(error: ErrorMessage): Promise<void> {
    const { appToken } = this.options;
    if (!appToken || this.#cameByApp) return this.close({ ...error, code: "expired" });
    this.#channel.close();
    try {
      this.#freshToken = await appToken();
      this.retryNow();
    } catch {
      this.close({ ...error, code: "expired" });
    }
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

  /** Where a resume is to go. With nothing said, the server chooses a seat. */
  #place(): object {
    const state = this.known.room;
    if (this.#entering) return {};
    if (state?.seat === null) return { back: "watch", room: state.room };
    if (!this.#choosesRoom) return {};
    return state ? { back: "seat", room: state.room } : { back: "lobby" };
  }

  #preferences(): object {
    const { views, lean = true, share, linger, device } = this.options;
    return { lang: this.language, views, lean, share, linger, device };
  }

  #error(code: ClientCode): ParlorError {
    const t = translator(this.language, STRINGS);
    return new ParlorError(code, t(code, { url: this.url.host, limit: LIMITS.lineBytes }));
  }
}
