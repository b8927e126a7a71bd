/** What the browser keeps between visits. */
import { type Language, LANGUAGES } from "../../games/contract/strings.ts";
import { slot } from "../ui/storage.ts";

/** One for each tab: a reload returns to the seat, and two tabs are two players. */
export const tabToken = slot("sessionStorage", "token");
export const chosenLanguage = slot("localStorage", "language");
/** The last line of a room's chat that this tab has had open, and that room's name. */
export const readChat = slot("sessionStorage", "chat");
const players = slot("localStorage", "players");

/** A guest's token is its only way back to its games, so far more are kept than anyone uses. */
const PLAYERS_KEPT = 100;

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
  keep([
    player,
    ...knownPlayers().filter(({ name, token }) => name !== player.name && token !== player.token),
  ]);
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
