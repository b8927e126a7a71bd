import type { Language } from "../../../games/contract/strings.ts";
import { inEveryLanguage } from "../../../games/contract/strings.ts";

/** In place of the notices that speak of a token or the lobby, which a classic client lacks. */
export const PARTING_WORDS: Record<Language, Readonly<Record<string, string>>> = inEveryLanguage({
  shutdown: "The server is stopping.",
  fault: "A fault in the server ends this connection.",
  room_closed: "The room has closed.",
}, {
  pt: {
    shutdown: "O servidor está parando.",
    fault: "Uma falha no servidor encerra esta conexão.",
    room_closed: "A sala fechou.",
  },
  zh: {
    shutdown: "服务器正在停止。",
    fault: "服务器出错，连接已断开。",
    room_closed: "房间已关闭。",
  },
});
