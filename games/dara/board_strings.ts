import translations from "../../languages/all/games/dara_board.ts";

export const BOARD_STRINGS = {
  en: {
    "ask.place": "Place a piece on a marked point.",
    "ask.move": "Pick a ringed piece to move.",
    "ask.target": "Pick where it goes. A star makes a trio.",
    "ask.capture": "A trio! Pick a crossed piece to capture.",
    waiting: "Waiting for {name}…",
    "can.place": "can place here",
    "can.move": "can move",
    "can.target": "can move here",
    "can.capture": "can be captured",
    selected: "selected",
    makes_trio: "makes a trio",
    last_move: "last move",
  },
  ...translations,
};
