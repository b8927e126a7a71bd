export default {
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
};
