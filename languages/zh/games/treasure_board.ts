export default {
  rules: "不分回合。走到宝石上即可拾取，每颗 1 分。\n" +
    "每扇门后都是装满宝石的宝库，一次只能容纳一人。站到门口即可进入。你离开、宝库被拿空或时间" +
    "用完时，本次访问结束，剩下的宝石留给下一位。里面有人时可以排队，走开即退出队列。\n" +
    "宝石被拿光或时间到时，得分最高者获胜。",
  map: "{size}×{size} 的地图。",
  whereabouts: "你在第 {row} 行第 {col} 列。",
  gems_left: "剩余宝石",
  rooms: "宝库",
  room_name: "宝库 {number}",
  room_free: "空闲",
  room_empty: "已拿空",
  room_gems: "剩 {count}",
  in_line: "排队：",
  seconds: "{seconds} 秒",
  inside: "宝库 {number} 内",
  enter: "进入",
  wait: "排队",
  exit: "离开",
  "error.occupied": "这间藏宝室里有人。请排队，或换一扇门。",
  "error.emptied": "这间藏宝室已经空了。换一扇门吧。",
  "error.illegal_action": "在这里不能这样做。",
};
