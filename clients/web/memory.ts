/** What the browser keeps between visits. Where storage is refused, the page does without. */
import { type Language, LANGUAGES } from "../../games/strings.ts";

interface Slot {
  get(): string | null;
  set(value: string | null): void;
}

function slot(storage: "localStorage" | "sessionStorage", name: string): Slot {
  const key = `parlor.${name}`;
  return {
    get() {
      try {
        return globalThis[storage].getItem(key);
      } catch {
        return null;
      }
    },
    set(value) {
      try {
        if (value === null) globalThis[storage].removeItem(key);
        else globalThis[storage].setItem(key, value);
      } catch { /* Nothing is kept, and the page still works. */ }
    },
  };
}

/** One for each tab: a reload returns to the seat, and two tabs are two players. */
export const tabToken = slot("sessionStorage", "token");
export const chosenLanguage = slot("localStorage", "language");
export const chosenTheme = slot("localStorage", "theme");
const players = slot("localStorage", "players");

const PLAYERS_KEPT = 3;

export interface KnownPlayer {
  readonly name: string;
  readonly token: string;
}

/** Who played here lately, so that a closed tab does not cost a seat. Newest first. */
export function knownPlayers(): KnownPlayer[] {
  return (players.get() ?? "").split("\n").filter(Boolean).map((line) => {
    const [token, ...name] = line.split("\t");
    return { token, name: name.join(" ") };
  });
}

export function rememberPlayer(player: KnownPlayer): void {
  tabToken.set(player.token);
  keep([player, ...knownPlayers().filter(({ name }) => name !== player.name)]);
}

export function forgetPlayer(token: string): void {
  tabToken.set(null);
  keep(knownPlayers().filter((player) => player.token !== token));
}

function keep(list: readonly KnownPlayer[]): void {
  players.set(list.slice(0, PLAYERS_KEPT).map(({ token, name }) => `${token}\t${name}`).join("\n"));
}

export function preferredLanguage(): Language {
  const wanted = [chosenLanguage.get() ?? "", ...navigator.languages];
  return wanted.flatMap((tag) =>
    LANGUAGES.filter((language) => tag.split("-")[0] === language)
  )[0] ?? "en";
}
