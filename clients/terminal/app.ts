import type { Game } from "../../games/contract/game.ts";
import { LANGUAGES, type Values } from "../../games/contract/strings.ts";
import { paintAnsi, paintPlain, type Reader } from "../../games/contract/text.ts";
import { readBySight } from "../../protocol/known.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { plainText } from "../../protocol/names.ts";
import { maybeSecret } from "../../protocol/secrets.ts";
import { describeKept } from "../../protocol/tournament_wording.ts";
import type { Key } from "../../terminal/keys.ts";
import { wrap } from "../../terminal/layout.ts";
import { LineEditor, remembered } from "../../terminal/line_editor.ts";
import { describeNews, describeSeatCall } from "../../terminal/news.ts";
import { readerFor, terminalTranslator } from "../../terminal/reader.ts";
import type { Frame } from "../../terminal/repaint.ts";
import { entryLine } from "../../terminal/tournaments.ts";
import { describeControls } from "../../terminal/wording.ts";
import { ignoreRefusal } from "../refusal.ts";
import { type Client, type NewsItem, ParlorError, type State, type Timers } from "../sdk/mod.ts";
import { compose, type Parts } from "./frame.ts";
import { GameShelf } from "./game_shelf.ts";
import { LobbyScreen } from "./lobby_screen.ts";
import { NameScreen, resume } from "./name_screen.ts";
import { RoomScreen } from "./room_screen.ts";
import { bind, type Binding, type Prompt, type Screen, type Size } from "./screen.ts";
import { STRINGS } from "./strings.ts";

/** The screen shows these itself, with its own keys. */
const SHOWN_IN_PLACE = ["match_due", "draw_offered", "takeback_asked"];

export interface AppOptions {
  /** The games that this client can draw by itself. */
  readonly games: readonly Game[];
  readonly color: boolean;
  readonly spoken?: boolean;
  /** What the player calls the server. */
  readonly server: string;
  /** Skips the name prompt, unless it is refused. */
  readonly name?: string;
  readonly token?: string;
  readonly clock: Timers;
  /** The frame may have changed. */
  redraw(): void;
  quit(): void;
}

interface Asking {
  readonly prompt: Prompt;
  readonly line: LineEditor;
}

const LOG_LINES = 200;

/** The whole client but its I/O: keys go in, and frames come out. */
export class App {
  readonly games: GameShelf;
  readonly clock: Timers;
  readonly paint: Reader["paint"];
  /** A screen reader is listening, so positions are told in words. */
  readonly spoken: boolean;
  readonly redraw: () => void;
  readonly quit: () => void;
  #title = "Parlor";
  #screen: Screen;
  #editor: Asking | null = null;
  /** What was typed before, by the label of its prompt. */
  readonly #histories = new Map<string, readonly string[]>();
  #page: { readonly text: string; top: number } | null = null;
  #log: string[] = [];
  #refusal = "";
  #reading: Promise<unknown> | null = null;
  /** The unread news, and the last line of the room's chat as a seat numbers it, that the log has had. */
  #logged: { news: Set<number>; line: number; seat?: number | null } = { news: new Set(), line: 0 };

  constructor(readonly client: Client, private readonly options: AppOptions) {
    ({ clock: this.clock, redraw: this.redraw, quit: this.quit } = options);
    this.games = new GameShelf(client, options.games);
    this.spoken = options.spoken ?? false;
    this.paint = options.color ? paintAnsi : paintPlain;
    client.on("state", () => this.#route());
    client.on("identity", () => this.#route());
    client.on("status", ({ type }) => {
      this.log(type === "online" && client.identity ? [this.t("ui.reconnected")] : []);
      if (type === "online") this.attempt(this.#fetchTitle().catch(ignoreRefusal));
    });
    client.on("notice", ({ code, message, item }) => {
      if (!item && !SHOWN_IN_PLACE.includes(code)) this.#logNotice(message);
    });
    client.on("chat", (chat) => chat.room ?? this.log([this.#chatLine(chat)]));
    client.on("seat", (seat) => {
      if (!seat.call || "gone" in seat) return;
      this.#logNotice(describeSeatCall(seat.call, seat, client.language));
    });
    client.on("change", () => this.#logWhatIsNew());
    const screen = this.#screen = new NameScreen(this);
    const { name, token } = options;
    if (token !== undefined) this.attempt(resume(client, token), () => screen.ask());
    else if (name !== undefined) {
      this.attempt(screen.hello(name), () => this.#editor || screen.ask());
    } else screen.ask();
  }

  readonly t = (key: string, values?: Values): string =>
    terminalTranslator(this.client.language, STRINGS)(key, { title: this.#title, ...values });

  /** Shows why a request was refused, if it is, and draws again either way. */
  readonly attempt = (request: unknown, refused?: () => void): void => {
    Promise.resolve(request).catch((error) => {
      if (!(error instanceof ParlorError)) throw error;
      this.#refusal = plainText(error.message);
      refused?.();
    }).then(this.redraw);
  };

  /** Opens the input line. */
  readonly ask = (prompt: Prompt): void => {
    const { text, secret, label } = prompt;
    const words = (): string[] => this.client.state?.players.map(({ name }) => name) ?? [];
    const aids = secret ? { secret } : { history: this.#histories.get(label), words };
    this.#editor = {
      prompt,
      line: new LineEditor({ text, maxLength: 2 * LIMITS.chatLength, ...aids }),
    };
  };

  /** Covers the screen with text to read, whose lines are set `gap` apart. */
  readonly cover = (text: string, gap = "\n\n"): void => {
    this.#page = { text: text.split("\n").map(plainText).join(gap), top: 0 };
  };

  showRules(game: string): void {
    const reader = this.reader({ game, players: [] });
    const controls = describeControls(this.games.words(game)?.text.keys, reader);
    this.cover(`${reader.t("name")}\n${reader.t("rules")}\n${controls}`);
  }

  reader(state: Parameters<typeof readerFor>[0] & Pick<State, "game">): Reader {
    const settings = { language: this.client.language, color: this.options.color };
    return readerFor(state, this.games.words(state.game), settings);
  }

  readonly log = (lines: readonly string[]): void => {
    this.#log = [...this.#log, ...lines].slice(-LOG_LINES);
    this.redraw();
  };

  press(key: Key): void {
    this.#refusal = "";
    // Nobody may be at a terminal that news is shown on, so it counts as read only at a key.
    const item = readBySight(this.client);
    if (item.length > 0) {
      this.#reading ??= this.client.request("read", { item }).catch(ignoreRefusal)
        .finally(() => this.#reading = null);
    }
    const binding = this.#bindings().find(({ keys }) => keys.includes(key));
    if (binding) this.attempt(binding.run(key));
    else this.#editor?.line.press(key);
    this.redraw();
  }

  frame(size: Size): Frame {
    return compose(this.#parts(size), size, this.paint);
  }

  /** The same for a listener, who hears each line of the log and each refusal once. */
  speech(size: Size): Parts {
    const parts = this.#parts(size);
    const log = [...parts.log, this.#refusal];
    [this.#log, this.#refusal] = [[], ""];
    return { ...parts, log, alert: this.#connectionAlert() ?? "" };
  }

  #parts(size: Size): Parts {
    const { t, paint } = this;
    const editor = this.#editor;
    const listed = this.#bindings()
      .flatMap(({ legend }) => legend ? `${paint("bold", legend[0])}: ${t(legend[1])}` : []);
    return {
      title: plainText(this.#screen.title?.() ?? this.#title),
      name: plainText(this.client.identity?.name ?? ""),
      body: (room) => editor?.prompt.help?.(room.columns) ?? this.#body(room),
      log: this.#log,
      alert: this.#connectionAlert() ?? this.#refusal,
      legend: editor || this.#page ? listed : [...this.#screen.legend?.() ?? [], ...listed],
      input: editor?.line.draw(`${t(editor.prompt.label)}: `, size.columns),
    };
  }

  close(): void {
    this.#screen.close?.();
  }

  async #fetchTitle(): Promise<void> {
    this.#title = plainText((await this.client.request("access")).title ?? this.#title);
  }

  #logNotice(text: string): void {
    this.log([this.paint("yellow", plainText(text))]);
  }

  #chatLine({ from, text }: { from: string; text: string }): string {
    return `${this.paint("cyan", `<${plainText(from)}>`)} ${plainText(text)}`;
  }

  describe(news: NewsItem): string[] {
    const { language, identity } = this.client;
    const player = { language, registered: !!identity?.registered };
    return describeNews(news, player, this.paint, (room) => this.reader(room));
  }

  #logWhatIsNew(): void {
    const { client: { chat, news, state } } = this;
    const logged = this.#logged;
    // The room in view tells of its own result.
    const fresh = news.filter((one) =>
      !one.read && !logged.news.has(one.item) &&
      !(one.type === "result" && one.match === state?.match)
    );
    if (logged.seat !== undefined && logged.seat !== state?.seat) {
      logged.line = chat.at(-1)?.line ?? 0;
    }
    logged.seat = state?.seat;
    const lines = chat.filter(({ line }) => line > logged.line);
    for (const { item } of fresh) logged.news.add(item);
    logged.line = lines.at(-1)?.line ?? logged.line;
    const advice = state && fresh.some(({ type }) => type === "invitation")
      ? [this.t("ui.answer_in_lobby")]
      : [];
    this.log([
      ...lines.map((line) => this.#chatLine(line)),
      ...fresh.flatMap((one) => this.describe(one)),
      ...advice,
    ]);
  }

  #body(size: Size): readonly string[] {
    const page = this.#page;
    if (!page) {
      const own = this.#entryLines(size);
      return [...own, ...this.#screen.draw({ ...size, rows: size.rows - own.length })];
    }
    const lines = wrap(page.text, size.columns);
    page.top = Math.max(0, Math.min(page.top, lines.length - size.rows));
    return lines.slice(page.top, page.top + size.rows);
  }

  /** Above the screen, in a third of it at most. A match that is being played has only a warning. */
  #entryLines({ columns, rows }: Size): string[] {
    const { entries, state, language } = this.client;
    const shown = state?.status === "playing"
      ? [describeKept(this.client, state, language) ?? []].flat()
      : entries.filter(({ tournament }) => !state || tournament === state.fixture?.tournament)
        .map((entry) => entryLine(entry, language));
    return shown.flatMap((text) => wrap(plainText(text), columns)).slice(0, rows / 3)
      .map((line) => this.paint("yellow", line));
  }

  #connectionAlert(): string | null {
    const { status } = this.client;
    if (status.type === "connecting") {
      return this.t("ui.connecting", { server: this.options.server });
    }
    if (status.type !== "reconnecting") return null;
    return this.t("ui.retrying", {
      cause: plainText(status.cause.message),
      attempt: status.attempt,
    });
  }

  #bindings(): readonly Binding[] {
    const editor = this.#editor;
    const page = this.#page;
    if (editor) {
      const back = bind("escape", "back", () => this.#editor = null);
      return [bind("enter", "send", () => this.#submit(editor)), back];
    }
    if (page) {
      return [{
        keys: ["up", "down"],
        legend: [this.t("keyboard.arrows"), "key:scroll"],
        run: (key) => page.top += key === "up" ? -1 : 1,
      }, bind(["escape", "enter", "q", "?"], "back", () => this.#page = null)];
    }
    const own = this.#screen.bindings();
    if (!this.client.identity) return own;
    const say: Prompt["submit"] = (text) => text.trim() && this.client.request("say", { text });
    const chat = bind("tab", "chat", () => this.ask({ label: "ui.say", submit: say }));
    return [...own, chat, ...this.client.state ? [] : [bind("l", "language", this.#translate)]];
  }

  readonly #translate = (): void => {
    const lang = LANGUAGES[(LANGUAGES.indexOf(this.client.language) + 1) % LANGUAGES.length];
    this.attempt(this.client.request("lang", { lang }));
    this.attempt(this.games.refresh());
  };

  #submit({ prompt, line: { text } }: Asking): void {
    const { label, secret } = prompt;
    // Only the server can tell a new name from a password.
    const forgotten = secret || maybeSecret(text) ||
      !this.client.identity && text.length >= LIMITS.passwordMinLength;
    if (!forgotten) {
      this.#histories.set(label, remembered(this.#histories.get(label) ?? [], text));
    }
    this.#editor = null;
    const screen = this.#screen;
    this.attempt(prompt.submit(text), () => {
      if (screen !== this.#screen || this.#editor || prompt.once) return;
      this.ask({ ...prompt, text: forgotten ? "" : text });
    });
  }

  /** Shows the screen for where the player is now. */
  #route(): void {
    const { state, identity } = this.client;
    const screen = this.#screen;
    this.redraw();
    const stays = state
      ? screen instanceof RoomScreen && screen.room === state.room
      : screen instanceof (identity ? LobbyScreen : NameScreen);
    if (stays) return;
    screen.close?.();
    this.#page = null;
    this.#log = [];
    this.#screen = state ? new RoomScreen(this, state) : new LobbyScreen(this);
    this.#logged = { news: new Set(), line: 0 };
  }
}
