import type { Strings } from "../../games/contract/strings.ts";
import translations from "../../languages/all/terminal_people.ts";

export const PEOPLE_STRINGS: Strings = {
  en: {
    "ui.your_games": "Your games",
    "ui.invitations": "Challenges",
    "ui.answer_in_lobby": "Answer it in the lobby.",
    "ui.whom": "Player",
    "ui.whisper": "Whisper",
    "ui.told": "<to {name}> {text}",
    "ui.waits_for": "{name} is away, and will get it on returning.",
    "ui.block": "Block, or unblock",
    "ui.blocked": "You will hear no more from {name}.",
    "ui.unblocked": "You will hear from {name} again.",
    "ui.blocks": "You block: {names}",
    "ui.end_device": "Device to sign out, or * for all others",
    "ui.this_device": "this one",
    "ui.signed_out": "Signed out.",
    "ui.kept": "Your games and history are kept. To return: parlor play {server} --resume {token}",
    "key:open": "open",
    "key:accept": "accept",
    "key:decline": "decline",
    "key:challenge": "challenge",
    "key:tell": "whisper",
    "key:block": "block",
    "key:devices": "devices",
    "key:park": "lobby, keeping the seat",
  },
  ...translations,
};
