import { inEveryLanguage, type Strings } from "../../contract/strings.ts";

/** What the kit's parts say. A board that uses them lists these among its strings. */
export const KIT_STRINGS: Strings = inEveryLanguage({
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
}, {
  pt: {
    "kit.you": "você",
    "kit.time_left": "Tempo restante",
    "kit.ranking": "Classificação",
    "kit.on_turn": "na vez",
    "kit.out": "saiu",
    "kit.empty": "vazia",
    "kit.move": "Andar",
    "kit.up": "para cima",
    "kit.down": "para baixo",
    "kit.left": "para a esquerda",
    "kit.right": "para a direita",
  },
  zh: {
    "kit.you": "你",
    "kit.time_left": "剩余时间",
    "kit.ranking": "排名",
    "kit.on_turn": "行动中",
    "kit.out": "已退出",
    "kit.empty": "空",
    "kit.move": "移动",
    "kit.up": "向上",
    "kit.down": "向下",
    "kit.left": "向左",
    "kit.right": "向右",
  },
});
