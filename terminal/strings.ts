import { type Strings } from "../games/contract/strings.ts";
import translations from "../languages/all/terminal.ts";

/** The words of `wording.ts`. */
export const TERMINAL_STRINGS: Strings = {
  en: {
    "list.separator": ", ",
    "result.you_win": "You win: {reason}.",
    "result.wins": "{names} wins: {reason}.",
    "result.shared": "{names} share the win: {reason}.",
    "result.draw": "No winner: {reason}.",
    "player.bot": "bot",
    "player.ready": "ready",
    "player.away": "away",
    "waiting.seated": "Seated ({taken} of {seats}): {names}",
    "waiting.more": "Waiting for {count} more.",
    "waiting.your_ready": "The match begins when everyone is ready. You are not yet.",
    "waiting.ready": "Waiting for everyone to be ready.",
    "waiting.soon": "Waiting for the match to begin.",
    "waiting.your_start": "You can start the match now, or wait for more players.",
    "waiting.start": "Waiting for {name} to start the match.",
    "change.joined": "{name} sits down.",
    "change.left": "{name} has left.",
    "change.out": "{name} is out of the match.",
    "change.rematch": "{name} asks for a rematch.",
    "change.ready": "{name} is ready.",
    "change.dropped": "{name} has lost the connection. The seat is held.",
    held_for: "It waits {seconds} seconds.",
    "change.returned": "{name} is back.",
    "turn.clock": "{time} left.",
    "turn.yours": "Your turn.",
    "turn.other": "{name}'s turn.",
    "keyboard.arrows": "arrows",
    "keyboard.space": "space",
  },
  ...translations,
};
