export default {
  close: "关闭",
  cancel: "取消",
  board: "棋盘",
  step: "步骤",
  step_of: "{step} / {steps}",
  play: "播放",
  pause: "暂停",
  previous: "上一步",
  next: "下一步",
};
