import { inEveryLanguage } from "../contract/strings.ts";

/** `rules` stands in for the game's own, which tell how to play by typing. */
export const BOARD_STRINGS = inEveryLanguage({
  rules: "There are no turns. Walk with W, A, S and D, and throw with the arrow keys, or use " +
    "the two pads. Rocks and water block your way, but not your bombs.\n" +
    "A bomb lands 2 cells away and explodes when its fuse has burnt. It costs your enemy 20 hp " +
    "on its cell and 10 on the 8 around it. Your own bomb costs you half that.\n" +
    "Hits give the thrower energy, and 100 energy heals 20 hp. You lose at 0 hp. When the clock " +
    "runs out, the higher hp wins.",
  arena: "The arena.",
  whereabouts: "{name} is at row {row}, column {col}.",
  throw: "Throw",
}, {
  pt: {
    rules: "Não há turnos. Ande com W, A, S e D e lance com as setas, ou use os dois controles. " +
      "Rochas e água barram você, mas não as suas bombas.\n" +
      "A bomba cai a 2 casas e explode quando o pavio acaba. Ela tira 20 de vida do adversário " +
      "na própria casa e 10 nas 8 em volta. A sua bomba tira de você a metade disso.\n" +
      "Acertos dão energia a quem lançou, e 100 de energia curam 20 de vida. Você perde com 0 " +
      "de vida. Se o tempo acabar, vence quem tiver mais vida.",
    arena: "A arena.",
    whereabouts: "{name} está na linha {row}, coluna {col}.",
    throw: "Lançar",
  },
  zh: {
    rules: "不分回合。用 W、A、S、D 移动，用方向键投弹，也可以使用两组按钮。岩石和水会挡住你，" +
      "但挡不住炸弹。\n" +
      "炸弹落在 2 格之外，引信燃尽后爆炸。对手在落点上损失 20 点生命，在周围 8 格损失 10 点；" +
      "被自己的炸弹炸到则减半。\n" +
      "命中会为投弹者积累能量，100 点能量可恢复 20 点生命。生命为 0 即告负；时间到时生命多者获胜。",
    arena: "竞技场。",
    whereabouts: "{name} 在第 {row} 行第 {col} 列。",
    throw: "投弹",
  },
});
