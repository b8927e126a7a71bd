/** What a game did wrong. The message follows the name of `call`, as in "apply threw: ...". */
export class GameFault extends Error {
  override readonly name = "GameFault";

  constructor(
    /** The game's function, such as `apply` or `text.draw`. */
    readonly call: string,
    what: string,
    /** It was interrupted, having used up its time. */
    readonly overran = false,
    /** It went on far beyond that, so it must not be made again. */
    readonly stalled = false,
  ) {
    super(`${call} ${what}`);
  }
}

/** The `call` of a view that is made for someone who has no seat. */
export const SPECTATORS_VIEW = "view, for a spectator,";

/** What a game's author should be told. */
export interface Problem {
  readonly game: string;
  /** Null outside a room, as in a replay. */
  readonly room: string | null;
  /** After a `fault` the call has had no effect. An `impurity` is played, and told of once. */
  readonly kind: "fault" | "impurity";
  readonly message: string;
  /** The file's URL and the line, as in `file:///games/nim.ts:12`. */
  readonly line: string | null;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : Deno.inspect(error);
}
