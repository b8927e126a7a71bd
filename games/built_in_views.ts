/** What clients know of the built-in games. Browsers load this, so zod comes in as types only. */
import { patch as patchBattleship } from "./battleship/patch.ts";
import type * as battleship from "./battleship/schema.ts";
import type * as bombman from "./bombman/schema.ts";
import type * as dara from "./dara/schema.ts";
import type * as tictactoe from "./tictactoe/schema.ts";
import { patch as patchTreasure } from "./treasure/patch.ts";
import type * as treasure from "./treasure/schema.ts";

/** The shapes that one game puts on the wire. */
export interface GameTypes<View = unknown, Action = unknown, Event = unknown> {
  /** What a viewer sees. */
  readonly view: View;
  /** What a player sends. */
  readonly action: Action;
  /** What an update tells. */
  readonly event: Event;
}

/** The built-in games' types, by id. */
export type BuiltInGames = Inferred;

/** @internal Keeps the games' schemas out of the library's reference. */
type Inferred = {
  tictactoe: GameTypes<tictactoe.View, tictactoe.Action, tictactoe.Event>;
  dara: GameTypes<dara.View, dara.Action, dara.Event>;
  treasure: GameTypes<treasure.View, treasure.Action, treasure.Event>;
  battleship: GameTypes<battleship.View, battleship.Action, battleship.Event>;
  bombman: GameTypes<bombman.View, bombman.Action, bombman.Event>;
};

/** By id, for the games whose updates carry events in place of the view. */
export const BUILT_IN_PATCHES: Readonly<Record<string, (view: never, event: never) => unknown>> = {
  treasure: patchTreasure,
  battleship: patchBattleship,
};
