/** Games and rooms, as lists show them. */
import type { Game } from "../../games/contract/game.ts";
import type { Language } from "../../games/contract/strings.ts";
import { describeOptions } from "../../games/engine/options.ts";
import { describeWishes } from "../../games/engine/wishes.ts";
import type { GameInfo, RoomListing } from "../../protocol/records.ts";
import { translatorFor } from "../../protocol/strings.ts";
import { isInvited } from "../room/decide/room.ts";
import type { RoomSummary } from "../room/messages.ts";
import type { Member } from "../room/stored/entries.ts";

const infoByGame = new WeakMap<Game, Partial<Record<Language, GameInfo>>>();

export function gameInfo(game: Game, language: Language): GameInfo {
  const known = infoByGame.getOrInsert(game, {});
  return known[language] ??= describeGame(game, language);
}

function describeGame(game: Game, language: Language): GameInfo {
  const t = translatorFor(language, game);
  const described = (key: string): string => t(key) === key ? "" : t(key);
  const worded = (prefix: string): Record<string, string> =>
    Object.fromEntries(
      Object.keys(game.strings.en).filter((key) => key.startsWith(prefix))
        .map((key) => [key.slice(prefix.length), t(key)]),
    );
  return {
    game: game.id,
    name: t("name"),
    summary: t("summary"),
    rules: t("rules"),
    moves: t("moves"),
    seats: { min: game.seats.min, max: game.seats.max },
    options: describeOptions(game).map((option) => ({
      ...option,
      description: described(`option.${option.name}`),
      labels: worded(`option.${option.name}.`),
    })),
    presets: game.presets ?? {},
    clocked: game.clocked,
    presetLabels: worded("preset."),
    wishes: describeWishes(game, t),
    openWishes: game.openWishes ?? false,
    keys: game.text.keys?.map((binding) => ({ ...binding, label: t(binding.label) })) ?? [],
    reasons: worded("reason."),
  };
}

/** To a `viewer`, a room whose seats are kept for others is not open. */
export function roomListing(
  { members, guests, ...summary }: RoomSummary,
  viewer?: Member,
): RoomListing {
  const { room, game, status, seats, open, seeded, slow, clock, fixture } = summary;
  return {
    room,
    game,
    status,
    players: members.map(({ name }) => name),
    seats,
    open: open && (!guests || !viewer || isInvited(guests, viewer)),
    seeded,
    ...slow && { slow },
    ...clock && { clock },
    ...fixture && { fixture },
  };
}
