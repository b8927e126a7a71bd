export default {
  name: "井字棋",
  summary: "双人对弈，三子连线。",
  rules: "双方轮流在空格落子。横、竖或斜向连成三子即赢得本局；棋盘下满则为平局。\n" +
    "第一局由 X 先手，之后轮流先手。赢得局数多者获胜，再来一场时比分继续累计。",
  moves: "输入格子，如 b2，或按阅读顺序输入 1 到 9。",
  "option.rounds": "每场的局数",
  "wish.symbol": "你的符号",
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

  "board.wins": "获胜局数",
};
