import { nameKey } from "../../../protocol/names.ts";
import type { Client, Invitation, MissedResult, Whisper } from "../../sdk/mod.ts";
import { slot } from "../../ui/storage.ts";

const UNREAD_KEPT = 300;
const LINES_KEPT = 500;

export type Unread = Whisper | Invitation | MissedResult;

/** A whisper in either direction. */
export interface Line {
  readonly other: string;
  readonly from: string;
  readonly text: string;
}

/** The server sends a whisper or a result once, so the tab keeps it through a reload. */
const saved = slot("sessionStorage", "unread");

/** What has come for the player, until they have dealt with it. */
export class Mailbox {
  unread: readonly Unread[] = [];
  #lines: readonly Line[] = [];
  #owner: string | null = null;

  constructor(client: Client, private readonly changed: () => void) {
    client.on("identity", ({ name }) => this.#open(name));
    client.on("result", (result) => this.#keep([...this.unread, result]));
    client.on("whisper", (whisper) => {
      this.note({ ...whisper, other: whisper.from });
      this.#keep([...this.unread, whisper]);
    });
    client.on("invitation", (invitation) => {
      this.#dropInvitation(invitation.room);
      this.#keep([...this.unread, invitation]);
    });
    client.on("state", (state) => {
      if (state && state.seat !== null) this.#dropInvitation(state.room);
    });
  }

  linesWith(name: string): readonly Line[] {
    return this.#lines.filter(({ other }) => nameKey(other) === nameKey(name));
  }

  note(line: Line): void {
    this.#lines = [...this.#lines, line].slice(-LINES_KEPT);
    this.changed();
  }

  drop(which: (news: Unread) => boolean): void {
    if (this.unread.some(which)) this.#keep(this.unread.filter((news) => !which(news)));
  }

  #dropInvitation(room: string): void {
    this.drop((news) => news.type === "invitation" && news.room === room);
  }

  #open(name: string): void {
    if (name === this.#owner) return;
    this.#owner = name;
    const { owner, unread = [] }: { owner?: string; unread?: Unread[] } = JSON.parse(
      saved.get() ?? "{}",
    );
    this.#keep(owner === name ? unread : []);
    for (const news of this.unread) {
      if (news.type === "whisper") this.note({ ...news, other: news.from });
    }
  }

  #keep(unread: readonly Unread[]): void {
    this.unread = unread.slice(-UNREAD_KEPT);
    // An invitation comes again for as long as it stands.
    const once = this.unread.filter(({ type }) => type !== "invitation");
    saved.set(JSON.stringify({ owner: this.#owner, unread: once }));
    this.changed();
  }
}
