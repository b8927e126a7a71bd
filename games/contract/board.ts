/** What a game offers to browsers. A board imports only types from files that import zod. */
import type { ComponentChildren } from "preact";
import type { Prediction } from "./prediction.ts";
import type { Strings, Translate } from "./strings.ts";

/** An event with a number that no other has, so that it is animated once. */
export interface Recent<Event = unknown> {
  readonly id: number;
  readonly event: Event;
}

/** What a board is drawn from. */
export interface BoardProps<View, Action, Event = never> {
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

/** The sounds that a page can make. */
export type Sound = "tap" | "whoosh" | "splash" | "hit" | "blast" | "gain" | "door";

/** A move in a few signs, such as `b2`, and who made it. */
export interface Notation {
  readonly seat: number;
  readonly text: string;
}

/** What the module that a game names as its `board` exports, under the name `board`. */
export interface GameBoard<View, Action, Event = never> {
  /** A Preact component. If it throws, the match is shown as text. */
  Board(props: BoardProps<View, Action, Event>): ComponentChildren;
  /** Strings that the board alone uses. The game's and the kit's are there without asking. */
  readonly strings?: readonly Strings[];
  /** The game's own `patch`, which saves the page from asking for the whole view. */
  patch?(view: View, event: Event): View;
  /** The game's own `prediction`. The board is then given views that have the player's actions. */
  readonly prediction?: Prediction<View, Action, Event>;
  /** What an event sounds like to the reader in `seat`. */
  sound?(event: Event, seat: number | null): Sound | undefined;
  /** An event as a line of the list of moves. Without this there is no list. */
  notate?(event: Event, t: Translate): Notation | undefined;
  /** What the board calls an exclusive place, and no other. Without it, operators see the id. */
  placeName?(place: string, view: View, t: Translate): string | undefined;
}

/** A board whose game is only known while the page runs. */
export type AnyBoard = GameBoard<unknown, unknown, unknown>;

/** Where a page finds what a game brings, relative to itself. */
export interface GameFiles {
  readonly board?: string;
  readonly style?: string;
  readonly emblem?: string;
}
