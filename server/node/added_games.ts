import { getLogger } from "@logtape/logtape";
import type { Game } from "../../games/contract/game.ts";
import { keyFaults } from "../../games/engine/keys.ts";
import type { Witness } from "../../games/guard/guard.ts";
import { guardGame, type Problem } from "../../games/guard/mod.ts";
import type { Config } from "./config.ts";
import { UserError } from "./user_error.ts";

const log = getLogger(["parlor", "game"]);

/** Puts a game that is not Parlor's own under a guard, whose reports go to the log. */
export function guarded(
  game: Game,
  { maxGameMs: maxCallMs, maxStateBytes: maxBytes }: Pick<Config, "maxGameMs" | "maxStateBytes">,
  source?: string,
  witness?: Witness,
): Game {
  const faults = keyFaults(game);
  if (faults.length > 0) {
    throw new UserError(`Cannot host the game ${game.id}: ${faults.join("; ")}.`);
  }
  return guardGame(game, { maxCallMs, maxBytes, source, witness, onProblem: logProblem });
}

export function logProblem({ game, room, kind, message, line }: Problem): void {
  const where = [room && ` in room ${room}`, line && `, at ${line}`].filter(Boolean).join("");
  const values = { game, where, message };
  if (kind === "fault") log.error("The game {game} has a fault{where}: {message}", values);
  else log.warn("The game {game} is not pure{where}: {message}", values);
}
