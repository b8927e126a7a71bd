import translations from "../../languages/all/games/tictactoe_board.ts";

export const BOARD_STRINGS = {
  en: {
    "wish.symbol": "Your symbol",
    wins: "Rounds won",
  },
  ...translations,
};
