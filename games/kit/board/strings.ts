import { type Strings } from "../../contract/strings.ts";
import translations from "../../../languages/all/board_kit.ts";

/** What the kit's parts say. A board that uses them lists these among its strings. */
export const KIT_STRINGS: Strings = {
  en: {
    "kit.you": "you",
    "kit.time_left": "Time left",
    "kit.ranking": "Ranking",
    "kit.on_turn": "to play",
    "kit.out": "out",
    "kit.empty": "empty",
    "kit.move": "Move",
    "kit.up": "up",
    "kit.down": "down",
    "kit.left": "left",
    "kit.right": "right",
  },
  ...translations,
};
