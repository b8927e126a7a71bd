import type { Game } from "../contract/game.ts";
import { legalActions } from "./board.ts";
import { bot } from "./bot.ts";
import { prediction } from "./prediction.ts";
import * as rules from "./rules.ts";
import * as schema from "./schema.ts";
import type { Action, Event, Options, View } from "./schema.ts";
import { strings } from "./strings.ts";
import { text } from "./text.ts";

export const dara: Game<rules.State, Action, View, Options, Event, never> = {
  id: "dara",
  version: 1,
  seats: { min: 2, max: 2 },
  options: schema.options,
  action: schema.action,
  schemas: { view: schema.view, event: schema.event },
  openInformation: true,
  hides: "nothing",
  ...rules,
  prediction,
  legal: legalActions,
  result: (state) => state.result,
  turn: (state) => state.turn,
  text,
  strings,
  bot,
  board: new URL("./board.tsx", import.meta.url),
  emblem: new URL("./emblem.svg", import.meta.url),
};
