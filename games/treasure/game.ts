import type { Game } from "../contract/game.ts";
import { bot } from "./bot.ts";
import { patch } from "./patch.ts";
import { prediction } from "./prediction.ts";
import * as rules from "./rules.ts";
import * as schema from "./schema.ts";
import type { Action, Event, Options, View } from "./schema.ts";
import { type State, view } from "./state.ts";
import { strings } from "./strings.ts";
import { text } from "./text.ts";

export const treasure: Game<State, Action, View, Options, Event, never> = {
  id: "treasure",
  version: 1,
  seats: { min: 1, max: 50, lateJoin: true },
  hides: "until_end",
  options: schema.options,
  presets: { classic: { rooms: "all" } },
  action: schema.action,
  schemas: { view: schema.view, event: schema.event },
  placeKind: "treasure_room",
  ...rules,
  view,
  prediction,
  patch,
  text,
  strings,
  bot,
  board: new URL("./board.tsx", import.meta.url),
  emblem: new URL("./emblem.svg", import.meta.url),
};
