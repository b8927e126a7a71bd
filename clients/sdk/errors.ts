import translations from "../../languages/all/sdk.ts";

/** A request that was refused, by the server or by the client itself. */
export class ParlorError extends Error {
  /** Always `ParlorError`. */
  override readonly name = "ParlorError";
  /**
   * The server's error code, or one of the client's: `unconfirmed` (it may have taken effect),
   * `offline` (it was never sent), `backlog`, `not_playing`, or the reason that the client closed.
   */
  readonly code: string;

  /** The message is in the player's language. */
  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export const STRINGS = {
  en: {
    unconfirmed: "No answer came, so that may or may not have taken effect.",
    offline: "There is no connection to the server, so that was not sent.",
    backlog: "Too many requests are waiting for an answer. Slow down.",
    not_playing: "No match is running.",
    too_long: "That is over the limit of {limit} bytes.",
    closed: "The connection is closed.",
    not_parlor: "{url} belongs to another program, or is not Parlor's port for this client.",
    origin_refused:
      "{url} does not let pages of this site in. Its operator can, with --allow-origin.",
    unreachable: "Cannot reach {url}.",
    silent: "{url} does not answer. The port may belong to another program.",
    lost: "The connection was lost.",
  },
  ...translations,
};

export type ClientCode = keyof typeof STRINGS.en;
