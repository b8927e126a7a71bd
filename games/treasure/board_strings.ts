import translations from "../../languages/all/games/treasure_board.ts";

/** `rules` stands in for the game's own, which tell how to play by typing. */
export const BOARD_STRINGS = {
  en: {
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
    "error.occupied": "Someone is in this room. Wait in line, or try another door.",
    "error.emptied": "Nothing is left in this room. Try another door.",
    "error.illegal_action": "That cannot be done from here.",
  },
  ...translations,
};
