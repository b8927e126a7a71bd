import { type Language, type Translate, translator } from "../../games/contract/strings.ts";
import type { ChatLine } from "../../protocol/records.ts";
import type { RequestType } from "../../protocol/requests.ts";
import { SHARED_STRINGS } from "../../protocol/strings.ts";
import { allPages } from "../pages.ts";
import { ignoreRefusal } from "../refusal.ts";
import { type GameInfo, type NewsItem, ParlorError, type State, type Status } from "../sdk/mod.ts";
import type { Arguments } from "../sdk/types.ts";
import { site } from "../ui/site.ts";
import { signInLink, takeAppToken } from "./app_token.ts";
import { thisDevice } from "./device.ts";
import {
  chosenLanguage,
  forgetPlayer,
  isStaying,
  noteLeaving,
  notePlayer,
  preferredLanguage,
  setStaying,
  tabToken,
  takeAbsence,
  takeUnasked,
} from "./memory.ts";
import { Navigation } from "./navigation.ts";
import { PageClient } from "./page_client.ts";
import { isPlaying } from "./room/standing.ts";
import { RoomFeed } from "./room_feed.ts";
import { isHome, linkTo } from "./route.ts";
import { STRINGS } from "./strings.ts";

const CHAT_KEPT = 200;
const TOASTS_SHOWN = 3;
const TOAST_MS = 7000;
const REFUSAL_MS = 4000;
/** A burst of messages is drawn once. */
const REDRAW_MS = 8;

type Message = { readonly key: number; readonly text: string; readonly code?: string };

/** The page's dealings with the server, and what only this tab knows. Components draw it and its client. */
export class Visit {
  client!: PageClient;
  readonly navigation: Navigation = new Navigation(this);
  language: Language = preferredLanguage();
  games: readonly GameInfo[] = [];
  feed = new RoomFeed();
  /** The server keeps neither of these, so they last as long as the tab. */
  lobbyChat: readonly ChatLine[] = [];
  sentWhispers: readonly { readonly to: string; readonly text: string; readonly after: number }[] =
    [];
  toasts: readonly Message[] = [];
  /** Why the last action was refused. */
  refusal: Message | null = null;
  /** The player whose dialog is open. */
  contact: string | null = null;
  /** The earlier position of the room's match that is shown in place of the present. */
  pastSeq: number | null = null;
  #keys = 0;
  #redrawing = false;

  constructor(private readonly url: URL, private readonly redraw: () => void) {
    if (takeAbsence()) tabToken.set(null);
    this.connect();
    addEventListener("pagehide", () => noteLeaving(this.client.identity));
    // The Back button can bring the page back as it was, with no new start.
    addEventListener("pageshow", () => takeAbsence() && this.logOut());
    addEventListener("hashchange", () => {
      // A page that frames this one gives it a fresh token so.
      const token = takeAppToken();
      if (!token) this.navigation.follow();
      else if (!this.client.identity) this.resume(token, "authenticate");
      else this.send("reauthenticate", { token }).then(() => this.navigation.follow());
    });
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, () => this.#readResultInView(), true);
    }
    addEventListener("online", () => this.client.retryNow());
  }

  get t(): Translate {
    return translator(this.language, STRINGS, SHARED_STRINGS);
  }

  /** Starts afresh, as whoever this tab was last. */
  connect(): void {
    const client = this.client = new PageClient(this.url, {
      lang: this.language,
      share: true,
      linger: true,
      device: thisDevice(),
    });
    this.feed = new RoomFeed();
    this.lobbyChat = this.sentWhispers = [];
    this.navigation.offer = this.contact = this.pastSeq = null;
    client.on("status", (status) => this.#statusChanged(status));
    client.on("identity", notePlayer);
    let last: State | null = null;
    client.on("state", (state) => {
      this.#stateChanged(last, state);
      last = state;
    });
    client.on("shown", () => this.changed());
    client.on("update", (change) => {
      this.feed.updated(change);
      if (change.takenBack) this.pastSeq = null;
    });
    client.on("change", () => this.changed());
    client.on("chat", ({ from, text, room }) => {
      if (room !== undefined) return;
      this.lobbyChat = [...this.lobbyChat, { from, text, line: ++this.#keys }].slice(-CHAT_KEPT);
      this.changed();
    });
    client.on("seat", (seat) => {
      if (seat.call !== "guest_came" || "gone" in seat) return;
      this.toast(this.t("seat.guest_came", { room: seat.room, name: seat.others.at(-1)! }));
    });
    client.on("notice", ({ code, message, item }) => {
      // The room shows an offer itself, with a button that a toast would cover. News has a card,
      // and a match that is due has a line of its own.
      if (["draw_offered", "takeback_asked", "match_due"].includes(code) || item) return;
      // It would cover the result, which tells the final place too.
      if (code === "tournament_over" && client.state?.fixture && client.state.result) return;
      if (!["goodbye", "shutdown", "replaced", "kicked"].includes(code)) this.toast(message);
    });
    const [ofApp, token] = [takeAppToken(), tabToken.get()];
    if (ofApp) this.resume(ofApp, "authenticate");
    else if (token) {
      this.resume(token, "resume", location.hash !== "" && isHome(this.navigation.route));
    }
    this.changed();
  }

  /** With `byAddress` it goes only where the address says, and otherwise first to a seat. */
  async resume(
    token: string,
    how: "resume" | "authenticate" = "resume",
    byAddress = false,
  ): Promise<void> {
    this.navigation.arriving = true;
    this.changed();
    // By way of the lobby, a match that is due would take it from the one that it is playing.
    const { page, subject: room } = this.navigation.route;
    const place = page === "room" ? { back: "seat", room } as const : { back: "lobby" } as const;
    try {
      await this.arrive(this.client.request(how, { token, ...byAddress && place }), !byAddress);
    } catch (error) {
      if (how === "resume" && (error as ParlorError).code === "bad_credentials") {
        this.#expire(token);
        this.#fetchToken();
      } else this.toast(this.explain(error));
      this.navigation.arriving = false;
      this.changed();
    }
  }

  /** Once `naming` succeeds, goes where the address says. Who has `agreed` to a link's terms sits. */
  async arrive(naming: Promise<unknown>, agreed = true): Promise<void> {
    const shown = location.hash;
    await naming;
    const identity = this.client.identity!;
    if (takeUnasked(identity) && identity.registered) {
      this.navigation.arriving = false;
      this.toast(this.t("expired"));
      return this.logOut();
    }
    this.tellStaying();
    this.navigation.arriving = true;
    const { client, language: lang } = this;
    // The language may have been chosen while there was nobody to choose it for.
    if (client.language !== lang) this.send("lang", { lang });
    await this.attempt(this.#loadGames());
    // Another link may have been opened meanwhile, whose terms nobody has seen.
    await this.navigation.follow(agreed && location.hash === shown);
  }

  /** The server ends a token that is not kept here, since a tab that closes cannot say so. */
  tellStaying(): void {
    const { client, client: { identity } } = this;
    if (identity) client.request("stay", { stay: isStaying(identity) }).catch(ignoreRefusal);
  }

  async logOut(): Promise<void> {
    const { client } = this;
    setStaying(client.identity!, false);
    forgetPlayer(client.identity!.token);
    // Whether or not the server hears of it, this browser no longer knows the token.
    if (client.status.type === "online") await client.request("quit").catch(ignoreRefusal);
    client.close();
    this.navigation.setAddress(linkTo("lobby"));
    this.connect();
  }

  setLanguage(language: Language): void {
    this.language = language;
    chosenLanguage.set(language);
    if (this.client.identity) {
      this.attempt(this.client.request("lang", { lang: language }).then(() => this.#loadGames()));
    }
    this.changed();
  }

  /** The unread news that has a card. The room in view shows its own result. */
  get cards(): readonly NewsItem[] {
    const { news, state } = this.client;
    return news.filter((one) =>
      !one.read && !(one.type === "result" && one.match === state?.match)
    );
  }

  read(items: readonly NewsItem[]): void {
    const item = items.flatMap(({ item, read }) => read ? [] : item);
    if (item.length > 0) this.send("read", { item });
  }

  async tell(name: string, text: string): Promise<void> {
    const { name: to, away } = await this.client.request("tell", { name, text });
    const after = this.client.news.at(-1)?.item ?? 0;
    this.sentWhispers = [...this.sentWhispers, { to, text, after }].slice(-CHAT_KEPT);
    if (away) this.toast(this.t("people.waits_for", { name: to }));
    this.changed();
  }

  showContact(name: string | null): void {
    this.contact = name;
    this.changed();
  }

  lookBack(seq: number | null): void {
    this.pastSeq = seq;
    this.changed();
  }

  readonly gameInfo = (game: string): GameInfo | undefined =>
    this.games.find((info) => info.game === game);

  readonly gameName = (game: string): string => this.gameInfo(game)?.name ?? game;

  /** Plays an action or a typed move. */
  async act(move: { action: unknown } | { text: string }): Promise<boolean> {
    try {
      const played = this.client.request("act", move);
      // What is foreseen does not wait for a burst of messages to end.
      this.redraw();
      await played;
      if (this.refusal) this.#showRefusal(null);
      return true;
    } catch (error) {
      const refusal = {
        text: this.explain(error),
        code: (error as ParlorError).code,
        key: ++this.#keys,
      };
      this.#showRefusal(refusal);
      setTimeout(() => this.refusal === refusal && this.#showRefusal(null), REFUSAL_MS);
      return false;
    }
  }

  /** Sends a request, and shows why if it is refused. */
  readonly send = <Type extends RequestType>(
    type: Type,
    ...fields: Arguments<Type>
  ): Promise<boolean> => this.attempt(this.client.request(type, ...fields));

  /** Waits for a request, and shows why if it fails. */
  async attempt(request: Promise<unknown>): Promise<boolean> {
    try {
      await request;
      return true;
    } catch (error) {
      this.toast(this.explain(error));
      return false;
    }
  }

  /**
   * The server's message, unless that tells what to type and the page has words of its own. Every
   * refusal comes by here, so this is also where a session that has ended is renewed.
   */
  explain(error: unknown): string {
    if (!(error instanceof ParlorError)) throw error;
    if (error.code === "session_ended" && !isPlaying(this.client.state)) this.#fetchToken();
    const key = `error.${error.code}`;
    return key in STRINGS.en ? this.t(key) : error.message;
  }

  toast(text: string): void {
    const toast = { text, key: ++this.#keys };
    this.toasts = [...this.toasts.filter((other) => other.text !== text), toast].slice(
      -TOASTS_SHOWN,
    );
    this.changed();
    setTimeout(() => {
      this.toasts = this.toasts.filter((other) => other !== toast);
      this.changed();
    }, TOAST_MS);
  }

  async #loadGames(): Promise<void> {
    this.games = await allPages((cursor) => this.client.request("games", { cursor }));
    this.changed();
  }

  /** Nobody may be at a screen that shows a result, so it counts as read only at a click or a key. */
  #readResultInView(): void {
    const { client: { news, status }, cards } = this;
    if (status.type === "online" && isHome(this.navigation.route)) {
      this.read(news.filter((one) => !cards.includes(one)));
    }
  }

  #stateChanged(before: State | null, state: State | null): void {
    this.feed.changed(state);
    if (state?.room !== before?.room) this.refusal = this.contact = null;
    if (state?.match !== before?.match || state?.status !== before?.status) this.pastSeq = null;
    this.navigation.roomChanged(before, state);
    this.changed();
  }

  #statusChanged(status: Status): void {
    if (status.type === "online") {
      this.refusal = null;
      this.tellStaying();
    }
    const cause = status.type === "closed" && status.cause.code;
    // A tab that is closed while it still has its token was logged out from another.
    if (cause === "expired" || cause === "closed" && tabToken.get()) {
      this.#expire(this.client.identity!.token);
      if (cause === "expired") this.#fetchToken();
      this.connect();
    }
    this.changed();
  }

  #expire(token: string): void {
    forgetPlayer(token);
    this.toast(this.t(site().ofApp ? "session_ended" : "expired"));
  }

  /** Goes by way of the app, which sends its user back to this screen with a fresh token. */
  #fetchToken(): void {
    const link = signInLink();
    if (link) location.replace(link);
  }

  #showRefusal(refusal: Message | null): void {
    this.refusal = refusal;
    this.changed();
  }

  changed(): void {
    if (this.#redrawing) return;
    this.#redrawing = true;
    setTimeout(() => {
      this.#redrawing = false;
      this.redraw();
    }, REDRAW_MS);
  }
}
