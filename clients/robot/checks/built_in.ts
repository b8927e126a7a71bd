import type { Subjects } from "../expect.ts";
import { battleship } from "./battleship.ts";
import { bombman } from "./bombman.ts";
import { dara } from "./dara.ts";
import { protocol } from "./protocol.ts";
import { tictactoe } from "./tictactoe.ts";
import { treasure } from "./treasure.ts";

/** Everything that `parlor robot check` knows, by subject. */
export const SUBJECTS: Subjects = { protocol, tictactoe, dara, treasure, battleship, bombman };
