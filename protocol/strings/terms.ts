import type { Strings } from "../../games/contract/strings.ts";
import translations from "../../languages/all/terms.ts";

/** What every client says of clocks, draws, invitations and a room's terms. */
export const TERMS_STRINGS: Strings = {
  en: {
    "terms.slow": "slow game",
    "terms.unrated": "unrated",
    "terms.for": "for {names}",
    "terms.days": "{days} d {hours} h",
    "terms.clocks": "Clocks: {banks}",
    "terms.bank": "{name}'s time",
    "terms.move_within": "Time for this move: {time}",
    "terms.offers_draw": "{name} offers a draw.",
    "terms.draw_offered": "You have offered a draw. The offer stands until the next move.",
    "terms.offer_draw": "Offer a draw",
    "terms.accept_draw": "Accept the draw",
    "terms.pace": "Pace",
    "terms.quick": "In one sitting",
    "terms.slow_pace": "Slow: {time} for each move",
    "terms.unrated_note": "Unrated: the result changes no rating",
    "terms.show_qr": "Show a QR code",
    "terms.qr": "The invitation as a QR code",
    "terms.invites": "{name} invites you to {game}, in the room “{room}”.",
    "terms.match_of": "{game}, in the room “{room}”: {names}",
    "terms.no_seat": "No seat is free, but you can watch.",
    "terms.gone": "The room “{room}” has closed. You can still come in and play.",
    "terms.waits_for": "The match begins when {names} is back.",
    "terms.quit_resigns":
      "Quitting gives up your match in {rooms}. Type yes to quit, or press Enter to stay.",
    "terms.yes": "yes",
    "terms.seat_kept": "Your seat in {room} is kept. Log in to play on.",
    "help.draw": "Offer a draw, or accept one",
    "key:draw": "draw",
  },
  ...translations,
};
