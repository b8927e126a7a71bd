import { type GameStrings, inEveryLanguage } from "../contract/strings.ts";

export const strings: GameStrings = inEveryLanguage({
  name: "Dara",
  summary: "Line up three to capture. A West African game for two.",
  rules: "Each player has 12 pieces. First, take turns to place them on empty points, never " +
    "three in a line. Lines run across or down, not diagonally. If you have nowhere to place, " +
    "you lose the pieces in your hand.\n" +
    "Then take turns to move a piece one step up, down, left or right. Line up exactly three, " +
    "and you capture any one enemy piece. Four in a line is never allowed. You may step out of " +
    "a trio and back in to capture again.\n" +
    "You win when your opponent has two pieces left or cannot move. The same position three " +
    "times, or 100 moves with no capture, is a draw.\n" +
    "By the traditional rules you may place a trio, which captures nothing, and a piece in a " +
    "trio is safe while its owner has one that is not.",
  moves: "Type a point to place or capture (b3), two to move (b3 c3), or hint.",
  "option.rules": "Rules: traditional allows trios while placing, and protects them",
  "reason.two_pieces": "only two pieces left",
  "reason.blocked": "no move left",
  "reason.repetition": "the same position three times",
  "reason.no_captures": "100 moves with no capture",
  must_place: "Pieces are still being placed. Pick an empty point, such as b3.",
  must_move: "All pieces are placed. Give a piece and where it goes, such as b3 c3.",
  must_capture: "You made a trio. First pick an enemy piece to capture.",
  off_board: "That is off the board. Pick a point from a1 to f5.",
  taken: "{cell} is taken. Pick an empty point.",
  early_trio: "{cell} would make three in a line, which must wait until all are placed. " +
    "Pick another point.",
  four_in_a_line: "{cell} would make a line of more than three. Pick another point.",
  not_yours: "You have no piece on {cell}. Start from one of your own.",
  one_step: "A piece moves one step up, down, left or right. Pick a point next to it.",
  not_enemy: "There is no enemy piece on {cell}. Pick one to capture.",
  protected: "The piece on {cell} is safe in its trio. Pick one that is not in a trio.",
  placed: "{name} places on {cell}.",
  moved: "{name} moves {from} to {to}.",
  made_trio: "{name} moves {from} to {to} and makes a trio.",
  captured: "{name} captures {cell}.",
  forfeited: "{name} has nowhere to place, and loses the {count} in hand.",
  placing_ended: "Placing is over. Now the pieces move.",
  in_hand: "{count} in hand",
  on_board: "{count} on the board",
  draw_in: "Moves left until a draw, unless a piece is captured: {count}",
  "phase.place": "Placing: one piece on an empty point, such as b3.",
  "phase.move": "Moving: one piece, one step, such as b3 c3.",
  "phase.capture": "A trio! It captures one enemy piece.",
}, {
  pt: {
    name: "Dara",
    summary: "Alinhe três para capturar. Um jogo da África Ocidental, para dois.",
    rules: "Cada jogador tem 12 peças. Primeiro, cada um coloca, na sua vez, uma peça numa casa " +
      "vazia, sem nunca alinhar três. Valem linhas horizontais e verticais, não diagonais. Quem " +
      "não tiver onde colocar perde as peças da mão.\n" +
      "Depois, cada um move uma peça uma casa para cima, para baixo ou para o lado. Quem alinha " +
      "exatamente três captura uma peça qualquer do adversário. Quatro em linha nunca vale. Você " +
      "pode desfazer uma trinca e refazê-la para capturar de novo.\n" +
      "Você vence quando o adversário fica com duas peças ou sem movimento. A mesma posição três " +
      "vezes, ou 100 lances sem captura, dá empate.\n" +
      "Nas regras tradicionais, vale formar trinca ao colocar, mas ela não captura, e uma peça " +
      "em trinca fica protegida enquanto o dono tiver alguma fora de trinca.",
    moves: "Digite uma casa para colocar ou capturar (b3), duas para mover (b3 c3) ou hint.",
    "option.rules": "Regras: traditional permite trincas na colocação e as protege",
    "reason.two_pieces": "restaram só duas peças",
    "reason.blocked": "sem movimentos",
    "reason.repetition": "a mesma posição três vezes",
    "reason.no_captures": "100 lances sem captura",
    must_place: "Ainda há peças a colocar. Escolha uma casa vazia, como b3.",
    must_move: "As peças já foram colocadas. Indique uma peça e o destino, como b3 c3.",
    must_capture: "Você fez uma trinca. Escolha primeiro uma peça adversária para capturar.",
    off_board: "Isso fica fora do tabuleiro. Escolha uma casa de a1 a f5.",
    taken: "{cell} está ocupada. Escolha uma casa vazia.",
    early_trio: "{cell} alinharia três, o que só vale depois da colocação. Escolha outra casa.",
    four_in_a_line: "{cell} alinharia mais de três. Escolha outra casa.",
    not_yours: "Você não tem peça em {cell}. Comece por uma das suas.",
    one_step: "A peça anda uma casa, na horizontal ou na vertical. Escolha uma casa vizinha.",
    not_enemy: "Não há peça adversária em {cell}. Escolha uma para capturar.",
    protected: "A peça em {cell} está protegida pela trinca. Escolha uma fora de trinca.",
    placed: "{name} coloca em {cell}.",
    moved: "{name} move de {from} para {to}.",
    made_trio: "{name} move de {from} para {to} e faz uma trinca.",
    captured: "{name} captura {cell}.",
    forfeited: "{name} não tem onde colocar e perde o que tinha na mão ({count}).",
    placing_ended: "A colocação acabou. Agora as peças se movem.",
    in_hand: "{count} na mão",
    on_board: "{count} no tabuleiro",
    draw_in: "Lances até o empate, se não houver captura: {count}",
    "phase.place": "Colocação: uma peça numa casa vazia, como b3.",
    "phase.move": "Movimento: uma peça, uma casa, como b3 c3.",
    "phase.capture": "Trinca! Ela captura uma peça adversária.",
  },
  zh: {
    name: "达拉棋",
    summary: "源自西非的双人棋，三子连线即可吃子。",
    rules: "双方各有 12 枚棋子。先轮流在空位落子，此时不得连成三子。连线只算横竖，不算斜向。" +
      "无处可落的一方，手中剩余的棋子作废。\n" +
      "之后轮流走子，每次将一枚棋子向上下左右移动一步。恰好连成三子，即可吃掉对方任意一枚棋子。" +
      "任何时候都不得连成四子。拆开三连再走回去，可以再次吃子。\n" +
      "对方只剩两枚棋子或无子可动时，你获胜。同一局面出现三次，或连续 100 步没有吃子，则为和棋。\n" +
      "传统规则允许落子时连成三子，但不能吃子；只要还有不在三连中的棋子，三连中的棋子就不能被吃。",
    moves: "落子或吃子输入一个位置（b3），走子输入两个（b3 c3），提示输入 hint。",
    "option.rules": "规则：traditional 允许落子成三，并保护三连",
    "reason.two_pieces": "只剩两枚棋子",
    "reason.blocked": "无子可动",
    "reason.repetition": "同一局面出现三次",
    "reason.no_captures": "连续 100 步没有吃子",
    must_place: "现在是落子阶段。请选择空位，如 b3。",
    must_move: "落子已结束。请输入棋子和目标位置，如 b3 c3。",
    must_capture: "你已连成三子。请先选择要吃掉的对方棋子。",
    off_board: "超出棋盘。请在 a1 到 f5 之间选择。",
    taken: "{cell} 已有棋子。请选择空位。",
    early_trio: "落在 {cell} 会连成三子，落子阶段不允许。请另选位置。",
    four_in_a_line: "{cell} 会使连线超过三子。请另选位置。",
    not_yours: "{cell} 没有你的棋子。请选择自己的棋子。",
    one_step: "棋子只能向上下左右走一步。请选择相邻的位置。",
    not_enemy: "{cell} 没有对方的棋子。请选择一枚来吃。",
    protected: "{cell} 的棋子受三连保护。请选择不在三连中的棋子。",
    placed: "{name} 在 {cell} 落子。",
    moved: "{name} 从 {from} 走到 {to}。",
    made_trio: "{name} 从 {from} 走到 {to}，连成三子。",
    captured: "{name} 吃掉 {cell}。",
    forfeited: "{name} 无处可落，手中的 {count} 枚棋子作废。",
    placing_ended: "落子结束，开始走子。",
    in_hand: "手中 {count} 枚",
    on_board: "盘上 {count} 枚",
    draw_in: "若无吃子，再走 {count} 步即为和棋",
    "phase.place": "落子阶段：在空位放一枚棋子，如 b3。",
    "phase.move": "走子阶段：一枚棋子走一步，如 b3 c3。",
    "phase.capture": "三连！可吃掉对方一枚棋子。",
  },
});
