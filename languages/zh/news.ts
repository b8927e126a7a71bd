export default {
  whisper: "<{name} 对你说>",
  invitation: "{name} 向你发起{game}挑战。",
  missed: "你不在时，{room} 的{game}已结束（{names}）：{outcome}",
  your_turn: "轮到你",
  their_turn: "轮到对方",
  waiting: "等待中",
  over: "已结束",
  playing: "进行中",
  time_left: "{standing}，还剩{time}",
};
