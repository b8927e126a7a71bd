import { type GameStrings, inEveryLanguage } from "../contract/strings.ts";

export const strings: GameStrings = inEveryLanguage({
  name: "Tic-tac-toe",
  summary: "Three in a line, for two.",
  rules: "Take turns to mark an empty cell. Three of your marks in a row, a column or a diagonal " +
    "win the round; a full board is a draw.\n" +
    "X begins the first round, and then the start alternates. Most rounds won wins the match, " +
    "and a rematch carries the score on.",
  moves: "Type a cell, such as b2, or 1 to 9 in reading order.",
  "option.rounds": "Rounds in a match",
  "preset.classic": "1,000 rounds, with a running score",
  "reason.three_in_a_line": "three in a line",
  "reason.most_rounds": "most rounds won",
  off_board: "That is off the board. Pick a cell from a1 to c3.",
  taken: "{cell} is taken. Pick an empty cell.",
  marked: "{name} marks {cell}.",
  clash: "Your symbol was taken, so you play {symbol}.",
  round: "Round {round} of {rounds}",
  round_won: "{name} wins round {round} with {line}.",
  round_drawn: "Round {round} is a draw.",
}, {
  pt: {
    name: "Jogo da Velha",
    summary: "Três em linha, para dois.",
    rules: "Cada um marca, na sua vez, uma casa vazia. Três marcas suas numa linha, coluna ou " +
      "diagonal vencem a rodada; com o tabuleiro cheio, dá velha.\n" +
      "X começa a primeira rodada, e depois o início se alterna. Ganha a partida quem vencer " +
      "mais rodadas, e a revanche continua o placar.",
    moves: "Digite uma casa, como b2, ou de 1 a 9 na ordem de leitura.",
    "option.rounds": "Rodadas por partida",
    "preset.classic": "1.000 rodadas, com placar corrido",
    "reason.three_in_a_line": "três em linha",
    "reason.most_rounds": "mais rodadas vencidas",
    off_board: "Isso fica fora do tabuleiro. Escolha uma casa de a1 a c3.",
    taken: "{cell} está ocupada. Escolha uma casa vazia.",
    marked: "{name} marca {cell}.",
    clash: "Seu símbolo já foi escolhido, então você joga com {symbol}.",
    round: "Rodada {round} de {rounds}",
    round_won: "{name} vence a rodada {round} com {line}.",
    round_drawn: "A rodada {round} deu velha.",
  },
  zh: {
    name: "井字棋",
    summary: "双人对弈，三子连线。",
    rules: "双方轮流在空格落子。横、竖或斜向连成三子即赢得本局；棋盘下满则为平局。\n" +
      "第一局由 X 先手，之后轮流先手。赢得局数多者获胜，再来一场时比分继续累计。",
    moves: "输入格子，如 b2，或按阅读顺序输入 1 到 9。",
    "option.rounds": "每场的局数",
    "preset.classic": "连下 1000 局，累计比分",
    "reason.three_in_a_line": "三子连线",
    "reason.most_rounds": "赢得局数最多",
    off_board: "超出棋盘。请在 a1 到 c3 之间选择。",
    taken: "{cell} 已有棋子。请选择空格。",
    marked: "{name} 在 {cell} 落子。",
    clash: "你想要的符号已被选走，你执 {symbol}。",
    round: "第 {round} 局，共 {rounds} 局",
    round_won: "{name} 以 {line} 赢得第 {round} 局。",
    round_drawn: "第 {round} 局平局。",
  },
});
