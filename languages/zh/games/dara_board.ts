export default {
  "ask.place": "请在有标记的位置落子。",
  "ask.move": "请选择一枚带圈的棋子。",
  "ask.target": "请选择目标位置。星号处可连成三子。",
  "ask.capture": "三连！请选择一枚带叉的棋子吃掉。",
  waiting: "等待 {name}…",
  "can.place": "可落子",
  "can.move": "可移动",
  "can.target": "可走到这里",
  "can.capture": "可吃",
  selected: "已选中",
  makes_trio: "可连成三子",
  last_move: "上一步",
};
