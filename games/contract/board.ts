/** What a game offers to browsers. Nothing that a board imports may import zod. */
import type { ComponentChildren } from "preact";
import type { Strings, Translate } from "./strings.ts";

/** An event with a number that no other has, so that it is animated once. */
export interface Recent<Event = unknown> {
  readonly id: number;
  readonly event: Event;
}

export interface BoardProps<View, Action, Event> {
  /** Drawn in full: if it holds hidden things, they are shown. */
  readonly view: View;
  /** By seat. */
  readonly names: readonly string[];
  /** Null for a spectator. */
  readonly seat: number | null;
  /** The game's and the board's strings. */
  readonly t: Translate;
  /** The latest events, oldest first. */
  readonly events: readonly Recent<Event>[];
  /** The room's options, where they are known. */
  readonly options: Readonly<Record<string, unknown>>;
  /** Match time is passing, so countdowns run. Not in a pause, a replay or a finished match. */
  readonly running: boolean;
  /** Plays an action. Without it the board is only to look at. */
  act?(action: Action): void;
}

/** One thing that a player may ask for when sitting down. */
export interface WishChoice {
  /** The field of the wish. The string `wish.<name>` labels it. */
  readonly name: string;
  readonly values: readonly string[];
}

export interface GameBoard<View, Action, Event> {
  Board(props: BoardProps<View, Action, Event>): ComponentChildren;
  /** A small picture that stands for the game. */
  Emblem(): ComponentChildren;
  /** The board's own strings, then the game's. */
  readonly strings: readonly Strings[];
  readonly wish?: WishChoice;
  /** What the board calls an exclusive place, and no other. Without it, operators see the id. */
  placeName?(place: string, view: View, t: Translate): string | undefined;
}

/** A board whose game is only known while the page runs. */
export type AnyBoard = GameBoard<unknown, unknown, unknown>;
