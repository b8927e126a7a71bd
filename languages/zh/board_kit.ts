export default {
  "kit.you": "你",
  "kit.time_left": "剩余时间",
  "kit.ranking": "排名",
  "kit.on_turn": "行动中",
  "kit.out": "已退出",
  "kit.empty": "空",
  "kit.move": "移动",
  "kit.up": "向上",
  "kit.down": "向下",
  "kit.left": "向左",
  "kit.right": "向右",
};
