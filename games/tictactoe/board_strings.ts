import translations from "../../languages/all/games/tictactoe_board.ts";

export const BOARD_STRINGS = {
  en: {
    wins: "Rounds won",
  },
  ...translations,
};
