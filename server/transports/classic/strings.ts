import type { Strings } from "../../../games/contract/strings.ts";
import translations from "../../../languages/all/classic.ts";

/** In place of the notices that speak of a token or the lobby, which a classic client lacks. */
export const PARTING_WORDS: Strings = {
  en: {
    shutdown: "The server is stopping.",
    fault: "A fault in the server ends this connection.",
    room_closed: "The room has closed.",
  },
  ...translations,
};
