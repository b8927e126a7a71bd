/** What is for a player wherever they are, and their list of seats, in a terminal's words. */
import type { Game } from "../games/contract/game.ts";
import {
  type Language,
  section,
  type Strings,
  type Translate,
  translator,
} from "../games/contract/strings.ts";
import type { Reader } from "../games/contract/text.ts";
import type { SeatCall } from "../protocol/known.ts";
import type { Invitation, MissedResult, NewsItem, Notice, Whisper } from "../protocol/messages.ts";
import { plainText } from "../protocol/names.ts";
import type { DeviceListing, PastMove, SeatListing } from "../protocol/records.ts";
import { standingMoves } from "../protocol/room_copy.ts";
import { SHARED_STRINGS } from "../protocol/strings.ts";
import { invitationKey } from "../protocol/terms.ts";
import { roomTitle } from "../protocol/tournament_wording.ts";
import { terminalTranslator } from "./reader.ts";
import { describeStakes, withRating, wordFor } from "./terms.ts";
import { describeOutcome } from "./wording.ts";

const NEWS_STRINGS: Strings = section(SHARED_STRINGS, "news.");

const ISO_LENGTHS = { day: 10, minute: 16, second: 19 };
const UNITS = [["day", 86_400_000], ["hour", 3_600_000], ["minute", 60_000]] as const;

/** `readerOf` gives the words of a game, for the player in a seat. */
export function describeNews(
  message: Whisper | Invitation | MissedResult | Notice,
  { language, registered }: { readonly language: Language; readonly registered: boolean },
  paint: Reader["paint"],
  readerOf: (
    room: { game: string; seat: number | null; players: { seat: number; name: string }[] },
  ) => Reader,
): string[] {
  const t = terminalTranslator(language, NEWS_STRINGS);
  if (message.type === "notice") return [paint("yellow", `* ${plainText(message.message)}`)];
  if (message.type === "whisper") {
    const from = t("whisper", { name: plainText(message.from) });
    return [`${paint("magenta", from)} ${plainText(message.text)}`];
  }
  const { seat = null, names = [] } = message.type === "result" ? message : {};
  const players = names.map((name, seat) => ({ seat, name: plainText(name) }));
  const reader = readerOf({ game: message.game, seat, players });
  const game = wordFor("name", plainText(message.game), reader.t);
  if (message.type === "invitation") {
    const past = "read" in message && message.read;
    const sender = { name: plainText(message.from), rating: message.rating };
    const words = t(invitationKey(message), { name: withRating(sender), game });
    const stakes = past ? [] : describeStakes(message, [sender], registered, reader.t);
    return [paint("yellow", `* ${words}`), ...stakes.map((line) => `  ${line}`)];
  }
  return [
    `* ` + t("missed", {
      game,
      room: plainText(message.room),
      names: reader.names.join(t("list.separator")),
      outcome: describeOutcome(message.result, reader),
    }),
  ];
}

/** A date up to its day, minute or second, in UTC, since a terminal does not tell its zone. */
export function utcTime(date: number, upTo: keyof typeof ISO_LENGTHS): string {
  return new Date(date).toISOString().slice(0, ISO_LENGTHS[upTo]).replace("T", " ");
}

export function timeOf({ time }: NewsItem): string {
  return time === 0 ? "" : utcTime(time, "minute");
}

/** A line for each event of the match so far that its game, or the server, has words for. */
export function describeMoves(
  moves: readonly PastMove[],
  game: Game | undefined,
  reader: Reader,
): string[] {
  return standingMoves(moves).flatMap(({ events, lines }) =>
    lines ?? events.flatMap((event) => game?.text.describe?.(event, reader) ?? [])
  );
}

export function describeStanding(seat: SeatListing, language: Language): string {
  const t: Translate = terminalTranslator(language, NEWS_STRINGS);
  const { status, yourTurn, turnMsLeft, holdMsLeft = Infinity } = seat;
  const standing = t(yourTurn ? "your_turn" : turnMsLeft === undefined ? status : "their_turn");
  // Only a clock of the player's own can cost them the match sooner than the hold does.
  if (holdMsLeft < (yourTurn && turnMsLeft !== undefined ? turnMsLeft : Infinity)) {
    return t("held", { standing, time: roughTime(holdMsLeft, language) });
  }
  return turnMsLeft === undefined
    ? standing
    : t("time_left", { standing, time: roughTime(turnMsLeft, language) });
}

export function describeSeatCall(call: SeatCall, seat: SeatListing, language: Language): string {
  return translator(language, SHARED_STRINGS)(`seat.${call}`, {
    room: roomTitle(seat, language),
    name: seat.others.at(-1) ?? "",
    time: roughTime(seat.holdMsLeft ?? 0, language),
  });
}

/** In whole units, of which at least two are left. */
function roughTime(timeMs: number, language: Language): string {
  const [unit, ms] = UNITS.find(([, ms]) => timeMs >= 2 * ms) ?? ["second", 1000];
  const time = new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "long" });
  return time.format(Math.round(timeMs / ms));
}

/** A device's id, when it signed in, and how it is connected. */
export function deviceCells(listing: DeviceListing, thisOne: string): string[] {
  const { device, signedInAt, current, connections } = listing;
  const name = deviceName(listing);
  const addresses = new Set(connections.map(({ address }) => address));
  const how = [...current ? [thisOne] : [], ...name ? [name] : [], ...addresses].join(", ") || "-";
  return [device, utcTime(signedInAt, "minute"), how];
}

/** Names that read the same in every language, for a device that is known only by its port. */
const PORT_NAMES = new Map(
  Object.entries({ text: "Telnet", ssh: "SSH", json: "JSON", websocket: "WebSocket" }),
);

export function deviceName({ label, connections }: DeviceListing): string | undefined {
  const name = label ?? connections.at(0)?.transport;
  return name && (PORT_NAMES.get(name) ?? name);
}
