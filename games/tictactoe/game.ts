import type { Game } from "../contract/game.ts";
import { bot } from "./bot.ts";
import { prediction } from "./prediction.ts";
import * as rules from "./rules.ts";
import * as schema from "./schema.ts";
import type { Action, Event, Options, View, Wish } from "./schema.ts";
import { strings } from "./strings.ts";
import { text } from "./text.ts";

export const tictactoe: Game<rules.State, Action, View, Options, Event, Wish> = {
  id: "tictactoe",
  version: 1,
  seats: { min: 2, max: 2 },
  options: schema.options,
  presets: { classic: { rounds: 1000 } },
  action: schema.action,
  wish: schema.wish,
  schemas: { view: schema.view, event: schema.event },
  openInformation: true,
  hides: "nothing",
  ...rules,
  prediction,
  turn: (state) => state.turn,
  scores: (state) => state.score,
  text,
  strings,
  bot,
  board: new URL("./board.tsx", import.meta.url),
  emblem: new URL("./emblem.svg", import.meta.url),
};
