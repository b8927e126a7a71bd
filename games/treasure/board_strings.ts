import { inEveryLanguage } from "../contract/strings.ts";

/** `rules` stands in for the game's own, which tell how to play by typing. */
export const BOARD_STRINGS = inEveryLanguage({
  rules: "There are no turns. Walk onto a gem to take it for 1 point.\n" +
    "Behind each door is a room full of gems, which holds one player at a time. Stand at the " +
    "door and enter. Your visit ends when you exit, the room is empty or its time is up; what " +
    "you leave stays for the next visitor. If someone is inside you may wait in line, which " +
    "you leave by stepping away.\n" +
    "The highest score wins when nothing is left or the clock runs out.",
  map: "Map of {size} by {size}.",
  whereabouts: "You are at row {row}, column {col}.",
  gems_left: "Gems left",
  rooms: "Treasure rooms",
  room_name: "Room {number}",
  room_free: "free",
  room_empty: "emptied",
  room_gems: "{count} left",
  in_line: "In line:",
  seconds: "{seconds} s",
  inside: "Inside room {number}",
  enter: "Enter",
  wait: "Wait in line",
  exit: "Exit",
}, {
  pt: {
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
  },
  zh: {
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
  },
});
