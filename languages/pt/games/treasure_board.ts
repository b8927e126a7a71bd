export default {
  rules: "Não há turnos. Pise numa joia para pegá-la e ganhar 1 ponto.\n" +
    "Atrás de cada porta há uma sala cheia de joias, onde cabe um jogador por vez. Pare na " +
    "porta e entre. A visita acaba quando você sai, a sala esvazia ou o tempo termina; o que " +
    "sobrar fica para o próximo. Se houver alguém lá dentro, você pode esperar na fila, e sai " +
    "dela ao se afastar.\n" +
    "Vence quem tiver mais pontos quando não restar nada ou o tempo acabar.",
  map: "Mapa de {size} por {size}.",
  whereabouts: "Você está na linha {row}, coluna {col}.",
  gems_left: "Joias restantes",
  rooms: "Salas do tesouro",
  room_name: "Sala {number}",
  room_free: "livre",
  room_empty: "esvaziada",
  room_gems: "restam {count}",
  in_line: "Na fila:",
  seconds: "{seconds} s",
  inside: "Dentro da sala {number}",
  enter: "Entrar",
  wait: "Esperar na fila",
  exit: "Sair",
  "error.occupied": "Há alguém nesta sala. Espere na fila ou tente outra porta.",
  "error.emptied": "Não resta nada nesta sala. Tente outra porta.",
  "error.illegal_action": "Não dá para fazer isso daqui.",
};
