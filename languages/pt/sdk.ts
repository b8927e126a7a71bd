export default {
  unconfirmed: "Não veio resposta, então isso pode ter valido ou não.",
  offline: "Não há conexão com o servidor, então isso não foi enviado.",
  backlog: "Há pedidos demais esperando resposta. Vá mais devagar.",
  not_playing: "Nenhuma partida está em andamento.",
  too_long: "Isso passa do limite de {limit} bytes.",
  closed: "A conexão está fechada.",
  not_parlor: "{url} pertence a outro programa, ou não é a porta do Parlor para este cliente.",
  origin_refused:
    "{url} não aceita páginas deste site. Quem opera o servidor pode permitir, com --allow-origin.",
  unreachable: "Não foi possível alcançar {url}.",
  silent: "{url} não responde. A porta pode pertencer a outro programa.",
  lost: "A conexão caiu.",
};
