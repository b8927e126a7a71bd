import type { GameTypes } from "../../games/built_in_views.ts";
import type { Game } from "../../games/contract/game.ts";
import type { Prediction } from "../../games/contract/prediction.ts";
import type { Language } from "../../games/contract/strings.ts";
import type { Identity } from "../../protocol/known.ts";
import type {
  Chat,
  Invitation,
  MissedResult,
  NewsItem,
  Notice,
  SeatChange,
  Whisper,
} from "../../protocol/messages.ts";
import type { State } from "../../protocol/records.ts";
import type { Command, Reply, RequestType } from "../../protocol/requests.ts";
import type { Patch } from "../../protocol/room_copy.ts";
import type { Connector } from "./link.ts";

/** All the time that a client knows. */
export interface Timers {
  /** Runs `task` after a delay, unless the returned function is called first. */
  after(delayMs: number, task: () => void): () => void;
  /** Milliseconds from any start. `performance.now` by default. */
  now?(): number;
}

/** How a client behaves. Every field has a default. */
export interface ClientOptions {
  /** The language of errors and notices. English by default. */
  readonly lang?: Language;
  /** Asks for the whole view with every update, in place of events alone. */
  readonly views?: boolean;
  /** False: `update` comes for each input, even in a crowded real-time room. */
  readonly lean?: boolean;
  /** By game id: keeps the view of a game that is not built in current from its events. */
  readonly patches?: Readonly<Record<string, Patch>>;
  /** Joins the player's other tabs and devices, where it would otherwise replace them. */
  readonly share?: boolean;
  /** For a person: a result stays in view for a moment before a tournament's next match. */
  readonly linger?: boolean;
  /** What `devices` calls this client. Sign-ins with the same random `id` are listed once. */
  readonly device?: { readonly id: string; readonly label: string };
  /** Gives a fresh token of the app's, when the session of one of its users has ended. */
  readonly appToken?: () => string | Promise<string>;
  /** False: the first connection that fails or ends closes the client. */
  readonly reconnect?: boolean;
  /** A link that is silent for this long is pinged, and after as long again dropped. 10000. */
  readonly heartbeatMs?: number;
  /** How long a request may wait for its answer, reconnections included. 60000. */
  readonly timeoutMs?: number;
  /** Stands in for the machine's timers. */
  readonly clock?: Timers;
  /** Stands in for TCP and WebSocket. */
  readonly connector?: Connector;
}

/** The types of a game that `defineGame` made, as in `Client<{ nim: TypesOf<typeof nim> }>`. */
export type TypesOf<Defined> = Defined extends
  Game<infer _State, infer Action, infer View, infer _Options, infer Event, infer _Wish>
  ? GameTypes<View, Action, Event>
  : never;

/** What a client can use of a game. A `Game` is one, and so is a `GameBoard`. */
export interface GameKnowledge<View, Action, Event> {
  /** Keeps the view current from events. */
  patch?(view: View, event: Event): View;
  /** Shows the player's own actions before the server has answered. */
  readonly prediction?: Prediction<View, Action, Event>;
}

/** Why a connection ended or failed. */
export interface Cause {
  /**
   * `unreachable`, `silent`, `lost`, or the server's last word, such as `shutdown`. A client is
   * closed for good by `replaced`, `kicked`, `banned`, `expired` (its token is no longer known),
   * `not_parlor`, `origin_refused` and `closed` (it was asked to).
   */
  readonly code: string;
  /** In the player's language. */
  readonly message: string;
}

/** Where the connection stands. While it is `connecting` or `reconnecting`, requests wait. */
export type Status =
  | { readonly type: "connecting" | "online" }
  | {
    readonly type: "reconnecting";
    readonly cause: Cause;
    /** From 1. */
    readonly attempt: number;
    readonly delayMs: number;
  }
  | { readonly type: "closed"; readonly cause: Cause };

/** One accepted input. */
export interface Change<Game extends GameTypes = GameTypes> {
  /** The room after it. */
  readonly state: State<Game["view"]>;
  /** What the game told this viewer. */
  readonly events: readonly Game["event"][];
  /** After a takeback: the moves from this `seq` on are undone. */
  readonly takenBack?: number;
}

/** What a client reports, by the name that `on` takes. */
export interface ClientEvents {
  /** The room changed, for any reason. Null in the lobby. */
  state: State | null;
  /** What to draw changed: see `Client.shown`. */
  shown: State | null;
  /** An input was accepted. It follows the `state` that it led to. */
  update: Change;
  /** Someone spoke. */
  chat: Chat;
  /** Someone has whispered to this player. */
  whisper: Whisper;
  /** A challenge that stands. It comes again after each reconnection. */
  invitation: Invitation;
  /** A slow match has ended, or any other while this player was not looking. */
  result: MissedResult;
  /** The player's news has changed: see `Client.news`. */
  news: readonly NewsItem[];
  /** A seat in another room has changed, or is gone: see `Client.seats`. */
  seat: SeatChange & { readonly call: "your_turn" | "guest_came" | "held" | null };
  /** Anything that the client knows has changed. It follows the events that say what. */
  change: void;
  /** Something that the player should know. */
  notice: Notice;
  /** The connection came, went or was given up. */
  status: Status;
  /** The name, the token or the registration changed. */
  identity: Identity;
}

/** A request's fields, without `type` and `id`. */
export type Fields<Type extends RequestType> = Omit<Command<Type>, "type" | "id">;

/** A request's arguments: its fields, which may be left out if none is required. */
export type Arguments<Type extends RequestType> = Record<never, never> extends Fields<Type>
  ? [fields?: Fields<Type>]
  : [fields: Fields<Type>];

/** A request's reply. Only one that asks for `screen` or `wait` can be left without a seat. */
export type Answer<Type extends RequestType> =
  & Reply<Type>
  & (Type extends "create" | "join" ? { seat: number } : unknown);

/** A client as seen by code for one game. It is silent while the client is in any other room. */
export interface GameClient<Game extends GameTypes> {
  /** The room, if it is one of this game. */
  readonly state: State<Game["view"]> | null;
  /** Plays an action, at most once. */
  act(action: Game["action"]): Promise<{ seq: number }>;
  /** Calls `listener` when the room changes, until the returned function is called. */
  onState(listener: (state: State<Game["view"]>) => void): () => void;
  /** Calls `listener` for each accepted input, until the returned function is called. */
  onUpdate(listener: (change: Change<Game>) => void): () => void;
  /** Waits for a state that passes `test`, which may be the present one. */
  until(test: (state: State<Game["view"]>) => boolean): Promise<State<Game["view"]>>;
}
