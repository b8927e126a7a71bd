import translations from "../../languages/all/games/bombman_board.ts";

/** `rules` stands in for the game's own, which tell how to play by typing. */
export const BOARD_STRINGS = {
  en: {
    rules: "There are no turns. Walk with W, A, S and D, and throw with the arrow keys, or use " +
      "the two pads. Rocks and water block your way, but not your bombs.\n" +
      "A bomb lands 2 cells away and explodes when its fuse has burnt. It costs your enemy 20 hp " +
      "on its cell and 10 on the 8 around it. Your own bomb costs you half that.\n" +
      "Hits give the thrower energy, and 100 energy heals 20 hp. You lose at 0 hp. When the clock " +
      "runs out, the higher hp wins.",
    arena: "The arena.",
    whereabouts: "{name} is at row {row}, column {col}.",
    throw: "Throw",
    "error.too_fast": "Your next bomb is not ready.",
    "error.illegal_action": "The way is blocked.",
  },
  ...translations,
};
