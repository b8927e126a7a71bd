import type { Game } from "../contract/game.ts";
import { bot } from "./bot.ts";
import { patch } from "./patch.ts";
import * as rules from "./rules.ts";
import * as schema from "./schema.ts";
import type { Action, Event, Options, View } from "./schema.ts";
import { strings } from "./strings.ts";
import { text } from "./text.ts";

export const battleship: Game<rules.State, Action, View, Options, Event, never> = {
  id: "battleship",
  version: 1,
  seats: { min: 2, max: 50 },
  options: schema.options,
  presets: { skirmish: { size: 20, sonar: true }, classic: { fleet: "small", turns: true } },
  clocked: { turns: true, timeLimitMs: 0 },
  action: schema.action,
  schemas: { view: schema.view, event: schema.event },
  openInformation: true,
  hides: "until_end",
  ...rules,
  patch,
  turn: (state) => state.turn,
  text,
  strings,
  bot,
  board: new URL("./board.tsx", import.meta.url),
  emblem: new URL("./emblem.svg", import.meta.url),
};
