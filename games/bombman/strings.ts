import { type GameStrings, inEveryLanguage } from "../contract/strings.ts";

export const strings: GameStrings = inEveryLanguage({
  name: "BombMan",
  summary: "A duel of thrown bombs, in real time.",
  rules: "There are no turns: the duel begins when both players are ready. Walk with w a s d; " +
    "you are the @. High ground (#) and water (~) block your way, but not your bombs.\n" +
    "Throw with the arrow keys, or type up, down, left or right. A bomb lands 2 cells away and " +
    "explodes after its fuse (1.5 seconds by default). It costs your enemy 20 hp on its cell and " +
    "10 on the 8 around it. Your own bomb costs you half that.\n" +
    "Each hit gives the thrower 20 energy (10 for grazing yourself). At 100 energy you heal 20 " +
    "hp, and your energy starts again from 0.\n" +
    "You start with 100 hp and lose at 0. When the clock runs out, the higher hp wins.",
  moves: "Walk with w a s d (ssa is three steps). Throw with up, down, left, right.",
  "option.fuseMs": "Time from throw to blast, in ms",
  "option.stepMs": "Time between steps, in ms; 0 is no limit",
  "option.throwMs": "Time between throws, in ms; 0 is no limit",
  "option.timeLimitMs": "Length of the match, in ms",
  "reason.knockout": "knockout",
  "reason.double_knockout": "both fell at once",
  "reason.time_limit": "time is up, and hp decides",
  "key.step": "walk",
  "key.throw": "throw",
  map_edge: "The map ends there. Go another way.",
  high_ground: "You cannot climb high ground. Go around it.",
  water: "You cannot cross water. Go around it.",
  reloading: "Your next bomb is not ready. Throw again in {ms} ms.",
  too_many_bombs: "You have {ticking} bombs ticking. Wait for one to explode.",
  time: "Time: {time}",
  hp: "hp",
  energy: "energy",
  ticking: "Bombs: {count}, next in {seconds} s",
  legend: "@ you  (*) bomb  ! in its blast  ### high ground  ~~~ water  & both",
  hit: "{thrower} hits {name}: -{damage} hp.",
  hit_self: "{name} is caught by their own bomb: -{damage} hp.",
  healed: "{name} spends their energy, and has {hp} hp.",
}, {
  pt: {
    name: "BombMan",
    summary: "Um duelo de bombas, em tempo real.",
    rules: "Não há turnos: o duelo começa quando os dois estão prontos. Ande com w a s d; você é " +
      "o @. Morros (#) e água (~) barram você, mas não as suas bombas.\n" +
      "Lance com as setas, ou digite up, down, left ou right. A bomba cai a 2 casas e explode " +
      "quando o pavio acaba (1,5 segundo, por padrão). Ela tira 20 de vida do inimigo na casa " +
      "em que caiu, e 10 nas 8 ao redor. A sua própria bomba tira de você a metade disso.\n" +
      "Cada acerto dá 20 de energia a quem lançou (10 se pegar em você de raspão). Com 100 de " +
      "energia você recupera 20 de vida, e a energia volta a 0.\n" +
      "Você começa com 100 de vida e perde ao chegar a 0. No fim do tempo, vence quem tiver mais.",
    moves: "Ande com w a s d (ssa são três passos). Lance com up, down, left, right.",
    "option.fuseMs": "Tempo do lançamento à explosão, em ms",
    "option.stepMs": "Intervalo entre passos, em ms; 0 é sem limite",
    "option.throwMs": "Intervalo entre lançamentos, em ms; 0 é sem limite",
    "option.timeLimitMs": "Duração da partida, em ms",
    "reason.knockout": "nocaute",
    "reason.double_knockout": "os dois caíram juntos",
    "reason.time_limit": "o tempo acabou, e a vida decide",
    "key.step": "andar",
    "key.throw": "lançar",
    map_edge: "O mapa acaba aí. Vá por outro lado.",
    high_ground: "Não dá para subir no morro. Dê a volta.",
    water: "Não dá para atravessar a água. Dê a volta.",
    reloading: "Sua próxima bomba não está pronta. Lance de novo em {ms} ms.",
    too_many_bombs: "Você tem {ticking} bombas acesas. Espere uma explodir.",
    time: "Tempo: {time}",
    hp: "vida",
    energy: "energia",
    ticking: "Bombas: {count}, a próxima em {seconds} s",
    legend: "@ você  (*) bomba  ! área da explosão  ### morro  ~~~ água  & os dois",
    hit: "{thrower} acerta {name}: -{damage} de vida.",
    hit_self: "{name} se fere com a própria bomba: -{damage} de vida.",
    healed: "{name} gasta a energia e fica com {hp} de vida.",
  },
  zh: {
    name: "炸弹人",
    summary: "实时互掷炸弹的双人对决。",
    rules: "不分回合：双方都准备好后对决开始。用 w a s d 行走，@ 就是你。" +
      "高地（#）和水域（~）挡得住你，挡不住炸弹。\n" +
      "用方向键投弹，或输入 up、down、left、right。炸弹落在 2 格之外，引信燃尽（默认 1.5 秒）" +
      "后爆炸：对手在落点上损失 20 点生命，在周围 8 格损失 10 点。炸到自己则伤害减半。\n" +
      "每次命中，投弹者获得 20 点能量（擦伤自己为 10 点）。能量满 100 时恢复 20 点生命，能量归零。\n" +
      "初始生命为 100，降到 0 即告负。时间结束时，生命多者获胜。",
    moves: "用 w a s d 行走（ssa 是三步）。用 up、down、left、right 投弹。",
    "option.fuseMs": "从投出到爆炸的时间（毫秒）",
    "option.stepMs": "两步之间的间隔（毫秒），0 为不限",
    "option.throwMs": "两次投弹的间隔（毫秒），0 为不限",
    "option.timeLimitMs": "比赛时长（毫秒）",
    "reason.knockout": "击倒对手",
    "reason.double_knockout": "同归于尽",
    "reason.time_limit": "时间到，按生命值判定",
    "key.step": "行走",
    "key.throw": "投弹",
    map_edge: "已到地图边缘。请换个方向。",
    high_ground: "高地上不去。请绕行。",
    water: "水域过不去。请绕行。",
    reloading: "下一颗炸弹还没准备好。请在 {ms} 毫秒后再投。",
    too_many_bombs: "你已有 {ticking} 颗炸弹未爆。请等其中一颗爆炸。",
    time: "时间：{time}",
    hp: "生命",
    energy: "能量",
    ticking: "炸弹：{count} 颗，{seconds} 秒后爆炸",
    legend: "@ 你  (*) 炸弹  ! 爆炸范围  ### 高地  ~~~ 水域  & 两人同格",
    hit: "{thrower} 炸中了 {name}：生命 -{damage}。",
    hit_self: "{name} 被自己的炸弹炸到：生命 -{damage}。",
    healed: "{name} 消耗能量，生命恢复到 {hp}。",
  },
});
