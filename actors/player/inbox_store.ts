/** What is stored so that a player misses nothing. */
import type { FinishedMatch } from "../room/stored/finished_match.ts";

/** What one player has sent to another. `from` is the sender's name. */
export type Letter =
  & { readonly from: string }
  & (
    | { readonly type: "whisper"; readonly text: string }
    | { readonly type: "invitation"; readonly room: string; readonly game: string }
    | { readonly type: "declined" }
  );

export interface StoredLetter {
  readonly number: number;
  /** The sender's id. */
  readonly sender: string;
  readonly letter: Letter;
}

export interface Recipient {
  readonly id: string;
  readonly name: string;
  readonly online: boolean;
  /** An account, or a guest who is connected or has a seat. */
  readonly expected: boolean;
  readonly blocksSender: boolean;
  /** Letters that wait for it, in all and from this sender. */
  readonly waiting: number;
  readonly waitingFromSender: number;
}

export interface InboxStore {
  /** The player with this name's key, as one sender finds it. */
  recipient(key: string, sender: { id: string; name: string }): Promise<Recipient | null>;
  addLetter(player: string, sender: string, letter: Letter): Promise<void>;
  /**
   * Oldest first. Each is given once, but for an invitation, which is given for as long as its
   * sender has a seat in its room.
   */
  takeLetters(player: string): Promise<StoredLetter[]>;
  /** Removes the invitation to a room, and returns it. */
  takeInvitation(player: string, roomKey: string): Promise<StoredLetter | null>;
  /** The matches that ended while the player was not looking, oldest first. Each is given once. */
  takeResults(player: string): Promise<FinishedMatch[]>;
  /** The names that a player blocks. */
  blocks(player: string): Promise<string[]>;
  /** To block a name also removes what waits from it. */
  setBlock(player: string, name: string, blocked: boolean): Promise<void>;
  /** The room that the player was last watching, unless it left of its own accord. */
  watched(player: string): Promise<string | null>;
  setWatched(player: string, room: string | null): Promise<void>;
}
