/** What tournaments and their supervisor take, and where they are. */
import type { Refusal } from "../../protocol/errors.ts";
import type {
  TournamentListing,
  TournamentOverview,
  TournamentPairing,
} from "../../protocol/tournaments.ts";
import type { PlayerMessage } from "../player/messages.ts";
import type { RoomSummary } from "../room/messages.ts";
import type { Address, Signal } from "../runtime/mod.ts";
import type { Change } from "./commands.ts";

/** The answer to each kind of question. */
export type Answers = Record<Change["type"] | "delete", TournamentListing> & {
  overview: Omit<TournamentOverview, "boards"> & { readonly sealed: boolean };
  pairings: { readonly tournament: TournamentListing; readonly items: TournamentPairing[] };
};

export type Question =
  | Change
  | { readonly type: "overview" | "delete" }
  | { readonly type: "pairings"; readonly after: number; readonly limit: number };

/** It goes to the lobby, since the node that runs that runs the tournaments. */
export interface TournamentMail {
  readonly type: "tournament";
  readonly id: string;
  readonly question: Question;
  readonly replyTo: Address<Answers[keyof Answers] | Refusal>;
}

/** A player who is connected. */
export interface Attendant {
  readonly id: string;
  readonly address: Address<PlayerMessage>;
  /** The name of the room that they look at. */
  readonly room: string | null;
}

/** What the lobby passes on. */
export type Sighting =
  | { readonly type: "present"; readonly presence: Attendant }
  | { readonly type: "room"; readonly summary: RoomSummary }
  /** A player or a room. */
  | { readonly type: "gone"; readonly address: Address };

export type TournamentsMessage =
  | TournamentMail
  | Sighting
  /** A tournament asks for all that has been sighted, and all that will be. */
  | { readonly type: "follow"; readonly from: Address<TournamentMessage> }
  | { readonly type: "recover" }
  | Signal;

export type TournamentMessage = TournamentMail | Sighting | { readonly type: "step" | "tick" };
