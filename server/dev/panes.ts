/** A step of a match, as every seat and a spectator see it. Pure. */
import type { BotLevel, Game } from "../../games/contract/game.ts";
import { paintPlain } from "../../games/contract/text.ts";
import { type Advance, eventsFor, legalActions, viewOf } from "../../games/engine/match.ts";
import { translatorFor } from "../../protocol/strings.ts";
import type { ShownMatch } from "../../protocol/workbench.ts";

const MOVES_SHOWN = 100;
const STEPS_OF_EVENTS = 8;
/** Event ids leave room for so many in one step. */
const IDS_A_STEP = 10_000;

export function showStep(
  game: Game,
  frames: readonly Advance[],
  step: number,
  now: number,
  bots: ReadonlyMap<number, BotLevel>,
): Pick<ShownMatch, "names" | "panes" | "turn" | "state" | "outcome"> {
  const { match } = frames[step];
  const { result } = match;
  const t = translatorFor("en", game);
  const seats = [...Array(match.seats).keys()];
  const names = seats.map((seat) => `Seat ${seat}`);
  const first = Math.max(0, step + 1 - STEPS_OF_EVENTS);
  const panes = [...seats, null].map((seat) => {
    const view = viewOf(game, match, seat, now);
    const legal = seat === null ? [] : legalActions(game, match, seat, now);
    return {
      seat,
      bot: seat === null ? null : bots.get(seat) ?? null,
      view,
      events: frames.slice(first, step + 1).flatMap((frame, offset) =>
        eventsFor(frame.step, seat)
          .map((event, index) => ({ id: (first + offset) * IDS_A_STEP + index, event }))
      ),
      lines: game.text.draw(view, { seat, names, t, paint: paintPlain, over: result !== null }),
      moves: legal.slice(0, MOVES_SHOWN).map((action) => ({
        action,
        line: game.text.format(action),
      })),
    };
  });
  const winners = result?.winners.map((seat) => names[seat]).join(", ") || "nobody";
  const outcome = result && `Won by ${winners}: ${t(`reason.${result.reason}`)}`;
  return { names, panes, turn: match.turn, state: match.state, outcome };
}
