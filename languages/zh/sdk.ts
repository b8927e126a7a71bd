export default {
  unconfirmed: "没有收到回复，无法确定是否已生效。",
  offline: "未连接到服务器，因此没有发送。",
  backlog: "等待回复的请求太多，请放慢速度。",
  not_playing: "当前没有进行中的对局。",
  too_long: "超过了 {limit} 字节的上限。",
  closed: "连接已关闭。",
  not_parlor: "{url} 属于其他程序，或者不是 Parlor 为此客户端提供的端口。",
  origin_refused: "{url} 不接受来自本网站的页面。管理员可以用 --allow-origin 允许。",
  unreachable: "无法连接到 {url}。",
  silent: "{url} 没有响应。该端口可能属于其他程序。",
  lost: "连接已断开。",
};
