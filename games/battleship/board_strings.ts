import translations from "../../languages/all/games/battleship_board.ts";

export const BOARD_STRINGS = {
  en: {
    sea: "The sea, {size} by {size} cells",
    sea_help: "Drag to pan, scroll or pinch to zoom. Arrows aim (Shift: 10 cells), Enter fires.",
    aimed: "Row {row}, column {col}: {what}",
    "cell.unknown": "not shot yet",
    "cell.miss": "miss",
    "cell.hit": "hit",
    "cell.sunk": "sunk",
    "cell.own": "your shot",
    row: "Row",
    col: "Column",
    fire: "Fire",
    zoom_in: "Zoom in",
    zoom_out: "Zoom out",
    zoom_fit: "Show the whole sea",
    own_shots: "Your shots",
    shots_left: "{count} left",
    fleet: "Ships afloat",
    points: "{points} pts",
    afloat_count: "{afloat} of {count} afloat",
    own_sunk: "You have sunk: {ships}",
  },
  ...translations,
};
