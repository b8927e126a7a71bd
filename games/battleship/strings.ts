import { type GameStrings, inEveryLanguage } from "../contract/strings.ts";

export const strings: GameStrings = inEveryLanguage({
  name: "Battleship",
  summary: "Up to 50 players hunt one hidden fleet.",
  rules: "One fleet is hidden on the board, and everyone shoots at it with a limited number of " +
    "shots. Ships lie across or down, and may touch. Everyone sees every shot.\n" +
    "Only the shot that sinks a ship scores: a battleship (5 cells) 50 points, a submarine (3) " +
    "35, an aircraft carrier (3) 20 and a torpedo boat (2) 15. So you can finish off a ship that " +
    "someone else found, and they can finish yours.\n" +
    "Fire whenever you like. In a room with turns, a hit shoots again, and running out of time " +
    "costs your turn and a shot. With sonar, a miss tells how many steps, across plus down, it " +
    "lies from the nearest ship cell not yet hit.\n" +
    "The best score wins when the fleet is sunk, the shots are spent or time is up.",
  moves: "Fire with a row and a column from 0, such as 12 7. Look with map or map 12 7.",
  "option.size": "Rows and columns of the board",
  "option.shots": "Shots for each player",
  "option.fleet": "Fleet: full has 21 ships, small 18",
  "option.turns": "Take turns; a hit shoots again",
  "option.sonar": "A miss tells the distance to the nearest ship",
  "option.timeLimitMs": "Time limit, in milliseconds",
  "preset.skirmish": "A 20 by 20 board with sonar, best for a few players",
  "preset.classic": "The small fleet, in turns",
  "reason.fleet_sunk": "the fleet is sunk",
  "reason.no_shots": "no shots are left",
  "reason.time_limit": "time is up",
  "ship.battleship": "battleship",
  "ship.submarine": "submarine",
  "ship.aircraft_carrier": "aircraft carrier",
  "ship.torpedo_boat": "torpedo boat",
  fleet_does_not_fit: "The fleet's {cells} cells do not fit a board of size {size}. " +
    "Use a size of {least} or more.",
  no_shots_left: "You have no shots left. Stay to see how the match ends.",
  off_board: "That is off the board. Rows and columns go from 0 to {last}.",
  already_shot: "{row} {col} has been shot already. That cost you nothing: pick another cell.",
  miss: "{name} fires at {row} {col}: miss.",
  echo: "{name} fires at {row} {col}: miss. Sonar: {distance} away.",
  hit: "{name} fires at {row} {col}: {ship} hit!",
  sunk: "{name} fires at {row} {col}: {ship} sunk!",
  skipped: "{name} ran out of time, and loses the turn and a shot.",
  report: "Shots fired: {fired}, left: {left}. Score: {score}. You have sunk: {sunk}.",
  none: "nothing",
  comma: ", ",
  legend: "o miss  X hit  # sunk",
  "legend.sonar": "1-9 steps to a ship",
  "legend.ship": "S ship",
  "scope.overview": "Each mark is a block of cells.",
  "hint.overview": "{shown} Type map 12 7 to look closer.",
  "scope.part": "A part of the board.",
  "hint.part": "{shown} Type map to see all of it.",
  afloat: "Afloat: {ships}",
  own_status: "Score {score}, shots left {left}",
  time_left: "Time {time}",
  on_turn: "Turn: {name}",
  standing: "{name} {score} ({left} left)",
  standing_out: "{name} {score} (out)",
}, {
  pt: {
    name: "Batalha Naval",
    summary: "Até 50 jogadores caçam a mesma frota escondida.",
    rules: "Há uma frota escondida no tabuleiro, e todos atiram nela com um número limitado de " +
      "tiros. Os navios ficam na horizontal ou na vertical e podem se encostar. Todos veem todos " +
      "os tiros.\n" +
      "Só pontua o tiro que afunda o navio: o couraçado (5 casas) vale 50 pontos, o submarino (3) " +
      "35, o porta-aviões (3) 20 e o torpedeiro (2) 15. Você pode afundar um navio que outro " +
      "achou, e os outros podem afundar o seu.\n" +
      "Atire quando quiser. Numa sala com turnos, quem acerta atira de novo, e quem estoura o " +
      "tempo perde a vez e um tiro. Com sonar, um tiro na água diz a quantos passos, somando " +
      "linhas e colunas, está a casa de navio intacta mais próxima.\n" +
      "Vence quem tiver mais pontos quando a frota afundar ou acabarem os tiros ou o tempo.",
    moves: "Atire com linha e coluna a partir de 0, como 12 7. Veja com map ou map 12 7.",
    "option.size": "Linhas e colunas do tabuleiro",
    "option.shots": "Tiros por jogador",
    "option.fleet": "Frota: full tem 21 navios, small tem 18",
    "option.turns": "Em turnos; quem acerta atira de novo",
    "option.sonar": "Um tiro na água diz a distância até o navio mais próximo",
    "option.timeLimitMs": "Limite de tempo, em milissegundos",
    "preset.skirmish": "Tabuleiro de 20 por 20 com sonar, ideal para poucos jogadores",
    "preset.classic": "A frota pequena, em turnos",
    "reason.fleet_sunk": "a frota afundou",
    "reason.no_shots": "os tiros acabaram",
    "reason.time_limit": "o tempo acabou",
    "ship.battleship": "couraçado",
    "ship.submarine": "submarino",
    "ship.aircraft_carrier": "porta-aviões",
    "ship.torpedo_boat": "torpedeiro",
    fleet_does_not_fit: "As {cells} casas da frota não cabem num tabuleiro de tamanho {size}. " +
      "Use size {least} ou maior.",
    no_shots_left: "Seus tiros acabaram. Fique para ver o fim da partida.",
    off_board: "Isso fica fora do tabuleiro. Linhas e colunas vão de 0 a {last}.",
    already_shot: "Já atiraram em {row} {col}. Você não gastou o tiro: escolha outra casa.",
    miss: "{name} atira em {row} {col}: água.",
    echo: "{name} atira em {row} {col}: água. Sonar: distância {distance}.",
    hit: "{name} atira em {row} {col}: {ship} atingido!",
    sunk: "{name} atira em {row} {col}: {ship} afundado!",
    skipped: "{name} estourou o tempo e perde a vez e um tiro.",
    report: "Tiros dados: {fired}, restantes: {left}. Pontos: {score}. Você afundou: {sunk}.",
    none: "nada",
    comma: ", ",
    legend: "o água  X atingido  # afundado",
    "legend.sonar": "1-9 passos até um navio",
    "legend.ship": "S navio",
    "scope.overview": "Cada marca é um bloco de casas.",
    "hint.overview": "{shown} Digite map 12 7 para ver de perto.",
    "scope.part": "Uma parte do tabuleiro.",
    "hint.part": "{shown} Digite map para ver tudo.",
    afloat: "Restam: {ships}",
    own_status: "Pontos {score}, tiros {left}",
    time_left: "Tempo {time}",
    on_turn: "Vez: {name}",
    standing: "{name} {score} (tiros: {left})",
    standing_out: "{name} {score} (saiu)",
  },
  zh: {
    name: "海战棋",
    summary: "最多 50 人同时搜寻一支隐藏的舰队。",
    rules: "棋盘上藏着一支舰队，所有玩家用有限的炮弹向它开火。舰船横向或纵向摆放，可以相邻。" +
      "每一炮所有人都看得到。\n" +
      "只有击沉舰船的那一炮得分：战列舰（5 格）50 分，潜艇（3 格）35 分，航空母舰（3 格）20 分，" +
      "鱼雷艇（2 格）15 分。你可以抢先击沉别人发现的舰船，别人也可以抢你的。\n" +
      "随时都可以开火。在轮流开火的房间里，命中可再开一炮，超时则失去本轮和一发炮弹。" +
      "开启声呐后，未命中时会显示到最近的未中弹舰船格的步数（行距加列距）。\n" +
      "舰队全灭、炮弹用尽或时间到时，得分最高者获胜。",
    moves: "输入行和列（从 0 起）开火，如 12 7。用 map 或 map 12 7 查看地图。",
    "option.size": "棋盘的行数和列数",
    "option.shots": "每人的炮弹数",
    "option.fleet": "舰队：full 为 21 艘，small 为 18 艘",
    "option.turns": "轮流开火，命中可再开一炮",
    "option.sonar": "未命中时显示到最近舰船的距离",
    "option.timeLimitMs": "时间上限（毫秒）",
    "preset.skirmish": "20×20 棋盘，带声呐，适合人少时玩",
    "preset.classic": "小型舰队，轮流开火",
    "reason.fleet_sunk": "舰队全灭",
    "reason.no_shots": "炮弹用尽",
    "reason.time_limit": "时间到",
    "ship.battleship": "战列舰",
    "ship.submarine": "潜艇",
    "ship.aircraft_carrier": "航空母舰",
    "ship.torpedo_boat": "鱼雷艇",
    fleet_does_not_fit:
      "舰队共 {cells} 格，边长 {size} 的棋盘放不下。请把 size 设为 {least} 或更大。",
    no_shots_left: "你的炮弹已用完。可以留下观看比赛结果。",
    off_board: "超出棋盘。行和列的范围是 0 到 {last}。",
    already_shot: "{row} {col} 已经打过了。本次不消耗炮弹，请另选一格。",
    miss: "{name} 向 {row} {col} 开火：未命中。",
    echo: "{name} 向 {row} {col} 开火：未命中。声呐距离：{distance}。",
    hit: "{name} 向 {row} {col} 开火：命中{ship}！",
    sunk: "{name} 向 {row} {col} 开火：击沉{ship}！",
    skipped: "{name} 超时，失去本轮和一发炮弹。",
    report: "已开 {fired} 炮，剩余 {left} 发。得分：{score}。已击沉：{sunk}。",
    none: "无",
    comma: "，",
    legend: "o 未命中  X 命中  # 击沉",
    "legend.sonar": "1-9 到舰船的步数",
    "legend.ship": "S 舰船",
    "scope.overview": "每个符号代表一片区域。",
    "hint.overview": "{shown}输入 map 12 7 可放大查看。",
    "scope.part": "这是棋盘的局部。",
    "hint.part": "{shown}输入 map 查看全图。",
    afloat: "尚存：{ships}",
    own_status: "得分 {score}，剩余炮弹 {left}",
    time_left: "时间 {time}",
    on_turn: "轮到：{name}",
    standing: "{name} {score}（剩 {left} 发）",
    standing_out: "{name} {score}（已退出）",
  },
});
