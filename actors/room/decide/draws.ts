/** Draws by agreement. */
import { isDuel } from "../../../games/contract/game.ts";
import { type Refusal, refuse } from "../../../protocol/errors.ts";
import type { Receipt } from "../stored/receipts.ts";
import { statusOf } from "../stored/state.ts";
import { type Draft, notify, playTime } from "./draft.ts";
import { record } from "./record.ts";

/** Offers a draw, or accepts the one that stands. */
export function draw(draft: Draft, seat: number, receipt: Receipt): Draft | Refusal {
  const { stored, setting: { game } } = draft.room;
  if (statusOf(stored) !== "playing") return refuse("not_playing");
  const other = isDuel(game) ? stored.seats[1 - seat] : null;
  if (!other) return refuse("bad_request", "draw_needs_duel");
  if (other.member.bot) return refuse("bad_request", "bot_plays_on");
  if (stored.drawOffer === seat) return draft;
  const stamp = { at: playTime(draft), ...receipt };
  if (stored.drawOffer !== undefined) {
    return record(draft, { type: "halted", reason: "agreed", ...stamp });
  }
  const offered = record(draft, { type: "drawOffered", seat, ...stamp });
  return notify(offered, "draw_offered", { name: stored.seats[seat]!.member.name }, 1 - seat);
}
