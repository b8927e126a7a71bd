/** Errands that only read. */
import { type Game, isRefusal, type Refusal, refuse } from "../../games/contract/game.ts";
import { describeOptions } from "../../games/engine/options.ts";
import type { Language } from "../../games/contract/strings.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Reply } from "../../protocol/messages.ts";
import { nameKey } from "../../protocol/names.ts";
import type { GameInfo, Page, RoomListing } from "../../protocol/records.ts";
import type { Command } from "../../protocol/requests.ts";
import { translatorFor } from "../../protocol/strings.ts";
import { LOBBY } from "../addresses.ts";
import type { Presence } from "../lobby/messages.ts";
import { matchListing } from "../journal/replays.ts";
import type { RoomSummary } from "../room/messages.ts";
import type { Address } from "../runtime/mod.ts";
import type { Identity, PageQuery } from "../store.ts";
import { ASK_TIMEOUT_MS, type Caller, type Finding } from "../player/errand.ts";
import { findGame } from "../lobby/placement.ts";

export type Query = Command<"rooms" | "who" | "top" | "profile" | "history">;

const infoByGame = new WeakMap<Game, Partial<Record<Language, GameInfo>>>();

export function gameInfo(game: Game, language: Language): GameInfo {
  const known = infoByGame.get(game) ?? {};
  infoByGame.set(game, known);
  return known[language] ??= describeGame(game, language);
}

function describeGame(game: Game, language: Language): GameInfo {
  const t = translatorFor(language, game);
  const described = (key: string): string => t(key) === key ? "" : t(key);
  const reasons = Object.keys(game.strings.en).filter((key) => key.startsWith("reason."));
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
    })),
    presets: game.presets ?? {},
    reasons: Object.fromEntries(reasons.map((key) => [key.slice("reason.".length), t(key)])),
  };
}

export function roomListing({ members, ...summary }: RoomSummary): RoomListing {
  const { room, game, status, seats, open, seeded } = summary;
  return { room, game, status, players: members.map(({ name }) => name), seats, open, seeded };
}

export async function query(caller: Caller, identity: Identity, command: Query): Promise<Finding> {
  const { system, services: { store, catalog } } = caller;
  const page: PageQuery = {
    limit: LIMITS.pageSize,
    cursor: "cursor" in command ? command.cursor : null,
  };
  const listed = { ...page, all: false };
  switch (command.type) {
    case "rooms": {
      const rooms = (replyTo: Address<Page<RoomSummary> | Refusal>) =>
        ({ type: "rooms", query: listed, replyTo }) as const;
      return mapPage(await system.ask(LOBBY, rooms, ASK_TIMEOUT_MS), roomListing);
    }
    case "who": {
      const players = (replyTo: Address<Page<Presence> | Refusal>) =>
        ({ type: "players", query: listed, replyTo }) as const;
      const found = await system.ask(LOBBY, players, ASK_TIMEOUT_MS);
      return mapPage(found, ({ name, registered, room }) => ({ name, registered, room }));
    }
    case "top": {
      const game = findGame(catalog, command.game);
      return isRefusal(game) ? game : { reply: await store.leaderboard(game.id, page) };
    }
  }
  const { name = identity.name } = command;
  const player = await store.findIdentity(nameKey(name));
  if (!player) return refuse("no_such_player", undefined, { name: name.slice(0, 40) });
  if (command.type === "history") {
    const matches = await store.matches({ ...page, player: player.id });
    return mapPage(matches, (match) => matchListing(match, "players"));
  }
  const ratings = await store.ratings(player.id);
  return { reply: { name: player.name, registered: player.passwordHash !== null, ratings } };
}

function mapPage<Item>(page: Page<Item> | Refusal, show: (item: Item) => object): Finding {
  return isRefusal(page)
    ? page
    : { reply: { items: page.items.map(show), next: page.next } as Reply };
}
