/** The store has something new for a player: this one `seat`, or else anything. */
export interface Changed {
  readonly type: "changed";
  readonly player: string;
  readonly seat?: { readonly key: string; readonly seated: boolean };
}

export function changed(player: string, seat?: Changed["seat"]): Changed {
  return { type: "changed", player, seat };
}
