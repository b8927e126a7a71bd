import type { Game } from "../contract/game.ts";
import { LANGUAGES } from "../contract/strings.ts";
import { normalizeLine } from "../contract/text.ts";

/** The games that one server hosts. */
export class Catalog {
  /** The ids of those that have a say in who hears whom, in any of their versions. */
  readonly withHears: readonly string[];
  readonly #byName = new Map<string, Game>();

  constructor(readonly games: readonly Game[]) {
    this.withHears = games.filter((game) => game.hears || game.earlier?.some(({ hears }) => hears))
      .map(({ id }) => id);
    for (const game of games) {
      const titles = LANGUAGES.flatMap((language) => game.strings[language]?.name ?? []);
      for (const title of titles) this.#byName.set(fold(title), game);
    }
    // Ids come last, so that no game's title can hide another's id.
    for (const game of games) {
      if (games.some((other) => other !== game && other.id === game.id)) {
        throw new Error(`Cannot host two games with the id "${game.id}"`);
      }
      this.#byName.set(fold(game.id), game);
    }
  }

  /** The current rules of the game with this id, or this title in any language. */
  find(name: string): Game | undefined {
    return this.#byName.get(fold(name));
  }

  /** The rules of a room or a replay, which may be older than the game's current ones. */
  rulesOf(
    { game, version }: { readonly game: string; readonly version?: number },
  ): Game | undefined {
    return version === undefined ? this.find(game) : this.version(game, version);
  }

  /** The rules that a stored match was played by. */
  version(id: string, version: number): Game | undefined {
    const game = this.games.find((game) => game.id === id);
    return [game, ...game?.earlier ?? []].find((rules) => rules?.version === version);
  }
}

function fold(name: string): string {
  return normalizeLine(name).normalize("NFD").replace(/[\s_\p{M}-]/gu, "");
}
