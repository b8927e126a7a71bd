import { inEveryLanguage } from "../../games/contract/strings.ts";

/** A request that was refused, by the server or by the client itself. */
export class ParlorError extends Error {
  /** Always `ParlorError`. */
  override readonly name = "ParlorError";
  /**
   * The server's error code, or one of the client's: `unconfirmed` (it may have taken effect),
   * `offline` (it was never sent), `backlog`, `not_playing`, or the reason that the client closed.
   */
  readonly code: string;

  /** The message is in the player's language. */
  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export const STRINGS = inEveryLanguage({
  unconfirmed: "No answer came, so that may or may not have taken effect.",
  offline: "There is no connection to the server, so that was not sent.",
  backlog: "Too many requests are waiting for an answer. Slow down.",
  not_playing: "No match is running.",
  too_long: "That is over the limit of {limit} bytes.",
  closed: "The connection is closed.",
  not_parlor: "{url} belongs to another program, or is not Parlor's port for this client.",
  unreachable: "Cannot reach {url}.",
  silent: "{url} does not answer. The port may belong to another program.",
  lost: "The connection was lost.",
}, {
  pt: {
    unconfirmed: "Não veio resposta, então isso pode ter valido ou não.",
    offline: "Não há conexão com o servidor, então isso não foi enviado.",
    backlog: "Há pedidos demais esperando resposta. Vá mais devagar.",
    not_playing: "Nenhuma partida está em andamento.",
    too_long: "Isso passa do limite de {limit} bytes.",
    closed: "A conexão está fechada.",
    not_parlor: "{url} pertence a outro programa, ou não é a porta do Parlor para este cliente.",
    unreachable: "Não foi possível alcançar {url}.",
    silent: "{url} não responde. A porta pode pertencer a outro programa.",
    lost: "A conexão caiu.",
  },
  zh: {
    unconfirmed: "没有收到回复，无法确定是否已生效。",
    offline: "未连接到服务器，因此没有发送。",
    backlog: "等待回复的请求太多，请放慢速度。",
    not_playing: "当前没有进行中的对局。",
    too_long: "超过了 {limit} 字节的上限。",
    closed: "连接已关闭。",
    not_parlor: "{url} 属于其他程序，或者不是 Parlor 为此客户端提供的端口。",
    unreachable: "无法连接到 {url}。",
    silent: "{url} 没有响应。该端口可能属于其他程序。",
    lost: "连接已断开。",
  },
});

export type ClientCode = keyof typeof STRINGS.en;
