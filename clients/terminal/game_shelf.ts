import type { Game } from "../../games/contract/game.ts";
import type { Strings } from "../../games/contract/strings.ts";
import type { KeyBinding } from "../../games/contract/text.ts";
import { plainText } from "../../protocol/names.ts";
import { allPages } from "../pages.ts";
import type { Client, GameInfo } from "../sdk/mod.ts";

/** What a screen needs of a game, even of one that this client has no code for. */
interface GameWords {
  readonly strings: Strings;
  readonly text: { readonly keys?: readonly KeyBinding<unknown>[] };
}

/** The games that this client has the code of, and the server's words for the others. */
export class GameShelf {
  /** As the server last listed them. */
  listed: readonly GameInfo[] = [];

  constructor(private readonly client: Client, private readonly own: readonly Game[]) {}

  async refresh(): Promise<void> {
    this.listed = await allPages((cursor) => this.client.request("games", { cursor }));
  }

  code(id: string): Game | undefined {
    return this.own.find((game) => game.id === id);
  }

  words(id: string): GameWords | undefined {
    const info = this.listed.find(({ game }) => game === id);
    return this.code(id) ?? (info && wordsIn(info));
  }

  readonly titleOf = (id: string): string =>
    this.listed.find(({ game }) => game === id)?.name ?? id;
}

/** They come in the player's language, and are filed under the keys that a game's own have. */
function wordsIn({ name, rules, moves, keys = [], options, reasons }: GameInfo): GameWords {
  const lines = [
    ["name", name],
    ...keys.map(({ label }) => [label, label]),
    ...options.map(({ name, description }) => [`option.${name}`, description]),
    ...Object.entries(reasons).map(([code, text]) => [`reason.${code}`, text]),
  ].flatMap(([key, text]) => text ? [[key, plainText(text)]] : []);
  return { strings: { en: { ...Object.fromEntries(lines), rules, moves } }, text: { keys } };
}
