import type { Subject } from "../expect.ts";
import { battleship } from "./battleship.ts";
import { bombman } from "./bombman.ts";
import { dara } from "./dara.ts";
import { protocol } from "./protocol.ts";
import { tictactoe } from "./tictactoe.ts";
import { treasure } from "./treasure.ts";

/** Everything that `parlor robot check` knows. */
export const SUBJECTS: readonly Subject[] = [
  protocol,
  tictactoe,
  dara,
  treasure,
  battleship,
  bombman,
];
