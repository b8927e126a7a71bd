export default {
  shutdown: "服务器正在停止。",
  fault: "服务器出错，连接已断开。",
  room_closed: "房间已关闭。",
};
