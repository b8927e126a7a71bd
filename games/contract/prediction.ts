/**
 * How a client shows its player's action before the server has answered. The SDK lays the actions
 * that are on their way over each view that comes, so a wrong guess lasts one round trip.
 *
 * Foresee only what the player alone decides: nothing hidden, no score and no result. Keep it free
 * of zod imports, since browsers load it.
 */
export interface Prediction<View, Action, Event> {
  /** The view after the action. Null if that cannot be told: later actions then wait as well. */
  foresee(view: View, action: Action, seat: number): View | null;
  /** Whether the event tells that the seat's action was carried out, so that the view has it. */
  fulfils(event: Event, action: Action, seat: number): boolean;
  /** How long the rules may keep an accepted action before they carry it out, as a paced step. */
  keptMs?(view: View, action: Action): number;
}
