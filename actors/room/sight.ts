/**
 * Who may see what of a match. `sightOf` decides, and every way out of the server takes its view and
 * its events from here: states, updates, `turn`, `moves`, replays, the dashboard and the projector.
 * A game says what is hidden, and this says which of the game's views an onlooker gets.
 */
import type { Game, Step } from "../../games/contract/game.ts";
import { eventsFor, type Match, viewOf } from "../../games/engine/match.ts";
import { NONE } from "../runtime/lists.ts";
import type { RoomState } from "./stored/state.ts";

/**
 * A seat, or null for a spectator. A `reader` is a player who opens a replay. An `operator` looks as
 * a spectator does, and a `revealer` is one who has asked for what is hidden.
 */
export type Onlooker = number | null | "reader" | "operator" | "revealer";

export interface Showing {
  readonly game: Game;
  readonly match: Match;
  /** Others have yet to play its seed. */
  readonly sealed: boolean;
  /** Of a sealed match that is over: how it stood before its last input. */
  readonly beforeEnd?: Match;
}

export type Sight = "nothing" | "before_end" | "own" | "replay" | "everything";

export function sightOf(who: Onlooker, sealed: boolean, over = false): Sight {
  if (who === "revealer") return "everything";
  if (who === "operator") return "own";
  if (!sealed) return who === "reader" ? "replay" : "own";
  if (typeof who !== "number") return "nothing";
  // Many a game shows at its end what it has hidden, and that is what the others are still to find.
  return over ? "before_end" : "own";
}

export function showingOf(game: Game, { spec, match, beforeEnd }: RoomState): Showing | null {
  return match && { game, match, sealed: isSealed(spec), beforeEnd };
}

export function isSealed({ fixture }: RoomState["spec"]): boolean {
  return fixture?.sealed ?? false;
}

/** `now` is in milliseconds of play. */
export function viewFor(showing: Showing, who: Onlooker, now: number): unknown {
  const { game, match, beforeEnd } = showing;
  const seat = typeof who === "number" ? who : null;
  switch (sightIn(showing, who)) {
    case "nothing":
      return null;
    case "before_end":
      return beforeEnd ? viewOf(game, beforeEnd, seat, now) : null;
    case "own":
      return viewOf(game, match, seat, now);
    case "replay":
      return viewOf(game, match, seat, now, { replay: true });
    case "everything":
      return viewOf(game, match, seat, now, { reveal: true });
  }
}

/** Of the step that led to the match as it is shown. */
export function eventsSeen(
  showing: Showing,
  who: Onlooker,
  step: Step<unknown, unknown>,
): readonly unknown[] {
  const sight = sightIn(showing, who);
  if (sight === "nothing" || sight === "before_end") return NONE;
  return step.secrets ? eventsFor(step, typeof who === "number" ? who : null) : step.events ?? NONE;
}

/** All that a game hides can be worked out from its match's seed. */
export function seedFor(showing: Showing, who: Onlooker): string | undefined {
  const [{ game, match }, sight] = [showing, sightIn(showing, who)];
  const open = sight === "replay" && (hidesNothing(game) || game.hides === "until_end");
  return open || sight === "everything" ? match.seed : undefined;
}

/** A game that hides nothing has nothing to give away at its end. */
export function sightIn({ game, match, sealed }: Showing, who: Onlooker): Sight {
  return sightOf(who, sealed, match.result !== null && !hidesNothing(game));
}

function hidesNothing({ hides, viewIsState }: Game): boolean {
  return hides === "nothing" || viewIsState === true;
}
