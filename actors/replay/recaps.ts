import type { Game } from "../../games/contract/game.ts";
import type { Language } from "../../games/contract/strings.ts";
import type { Catalog } from "../../games/engine/catalog.ts";
import type { Match } from "../../games/engine/match.ts";
import { playAgain, startAgain } from "../../games/engine/replay.ts";
import type { PlaceEvent } from "../../protocol/admin.ts";
import { isRefusal, type Refusal, refuse } from "../../protocol/errors.ts";
import type { Reply } from "../../protocol/messages.ts";
import type { PastMove } from "../../protocol/records.ts";
import type { Limits } from "../limits.ts";
import { linesOf, plainReader } from "../room/decide/presentation.ts";
import type { JournaledMatch, SeatedMatch } from "../room/messages.ts";
import { eventsSeen, isSealed, viewFor } from "../room/sight.ts";
import { type Entry, matchInputs } from "../room/stored/entries.ts";
import { wasUnseen } from "../room/stored/unseen.ts";
import { NONE } from "../runtime/lists.ts";
import type { ActorSystem } from "../runtime/mod.ts";
import type { HistoryStore } from "../store.ts";
import { MatchTimeline } from "./match_timeline.ts";
import { OwnCount } from "./own_count.ts";
import { BYTES_A_MATCH, inSlices, namedIn, notReplayed, playInSlices, trim } from "./replaying.ts";

/** About what an event of a timeline takes in memory. */
const BYTES_AN_EVENT = 64;
const ENTRIES_A_READ = 1024;
/** How many lists of moves can go on from their last page without playing their match again. */
const MAX_BOOKMARKS = 256;

/** With its reader's seat and everyone's names just then, since seats may change hands. */
interface ToldMove extends PastMove {
  readonly told: Pick<Match, "names"> & { readonly seat: number | null };
}

/** The timeline of a match that is still in its room, as far as it has been asked for. */
interface Followed {
  readonly timeline: MatchTimeline;
  seq: number;
  bytes: number;
  /** Readers take turns, so that no entry is played twice. A refusal is for good. */
  caughtUp: Promise<Refusal | void>;
}

/**
 * Tells what has happened so far in a match that is still in its room. A room keeps no history, so
 * this plays it from the journal, and goes on from where the last reader stopped.
 */
export class Recaps {
  readonly #followed = new Map<string, Followed>();
  /** Matches as they stood at the end of a page of moves, by their id and that `seq`. */
  readonly #bookmarks = new Map<string, Match>();

  constructor(
    private readonly store: HistoryStore,
    private readonly catalog: Catalog,
    private readonly system: ActorSystem,
    private readonly limits: Pick<Limits, "replayCacheBytes">,
  ) {}

  /** All that has happened at its exclusive places. */
  async timeline({ spec, header, seq }: JournaledMatch): Promise<readonly PlaceEvent[] | Refusal> {
    const { id, setup, beganSeq } = header;
    const game = this.catalog.version(spec.game, spec.version);
    if (!game) return refuse("no_such_game", "rules_missing", { match: id });
    // A match that people drop into is followed anew when its record's window moves on.
    const key = `${id} ${beganSeq}`;
    const followed = this.#followed.get(key) ?? {
      timeline: new MatchTimeline(game, setup),
      seq: beganSeq,
      bytes: BYTES_A_MATCH,
      caughtUp: Promise.resolve(),
    };
    this.#followed.delete(key);
    this.#followed.set(key, followed);
    const turn = followed.caughtUp.then(async (refusal) => {
      while (!refusal && followed.seq < seq) {
        const upTo = Math.min(followed.seq + ENTRIES_A_READ, seq);
        const entries = await this.store.entries(spec.id, followed.seq, upTo);
        refusal = await playInSlices(this.system, id, followed.timeline.play(matchInputs(entries)));
        followed.seq = upTo;
      }
      followed.bytes = BYTES_A_MATCH + BYTES_AN_EVENT * followed.timeline.events.length;
      return refusal;
    });
    // If the store failed, the next reader asks it again.
    followed.caughtUp = turn.catch(() => {});
    return await turn.finally(() => trim(this.#followed, this.limits)) ?? followed.timeline.events;
  }

  /** A page of what a seat, or a spectator, has been told of a match in its room, after a `seq`. With a language, in words too. */
  async moves(
    journaled: SeatedMatch,
    after: number,
    language?: Language,
  ): Promise<Reply<"moves"> | Refusal> {
    const { header, seat, ownSeq } = journaled;
    const count = await this.#countOf(journaled);
    const seq = Math.min(Math.max(after, count.own(header.beganSeq)) + ENTRIES_A_READ, ownSeq);
    const from = Math.max(count.journaled(after), header.beganSeq - 1);
    const played = await this.#playPage({ ...journaled, seq: count.journaled(seq) }, seat, from);
    if (isRefusal(played)) return played;
    const { game } = played;
    const items = played.items.map(({ told, ...item }): PastMove => {
      const move = { ...item, seq: count.own(item.seq) };
      if (!language) return move;
      const players = namedIn(told) ?? journaled.players;
      const reader = plainReader(game, { seat: told.seat, players }, language);
      const lines = item.events.flatMap((event) => game.text.describe?.(event, reader) ?? []);
      return { ...move, lines };
    });
    return { items, next: seq < ownSeq ? String(seq) : null, match: header.id, seq };
  }

  /** The same match as it stood at a `seq`. With a language, it is drawn as text too. */
  async position(
    journaled: SeatedMatch,
    wanted: number,
    language?: Language,
  ): Promise<Reply<"position"> | Refusal> {
    const { spec, header, players: present, seat: ownSeat, ownSeq, since } = journaled;
    const count = await this.#countOf(journaled);
    const seq = Math.min(Math.max(wanted, count.own(header.beganSeq)), ownSeq);
    const at = count.journaled(seq);
    const played = await this.#playPage({ spec, header, seq: at, since }, null, at);
    if (isRefusal(played)) return played;
    const { game, match } = played;
    const seat = at >= since ? ownSeat : null;
    const players = namedIn(match) ?? present;
    try {
      const view = viewFor({ game, match, sealed: isSealed(spec) }, seat, match.now);
      const result = match.result ?? undefined;
      const lines = language && linesOf(game, { view, seat, players, result }, language);
      return { seq, seat, view, names: match.names, lines };
    } catch (error) {
      return notReplayed(header.id, error);
    }
  }

  async #countOf({ spec, header, seq, seat, ownSeq }: SeatedMatch): Promise<OwnCount> {
    const unseen: number[] = [];
    for (let at = header.beganSeq; at < seq && ownSeq < seq; at += ENTRIES_A_READ) {
      const entries = await this.store.entries(spec.id, at, Math.min(at + ENTRIES_A_READ, seq));
      entries.forEach((entry, index) => wasUnseen(entry, seat) && unseen.push(at + index + 1));
      await inSlices(this.system, NONE.values());
    }
    return new OwnCount(unseen, seq - ownSeq - unseen.length);
  }

  async #playPage(
    { spec, header, seq: upTo, since }: JournaledMatch & Pick<SeatedMatch, "since">,
    seat: number | null,
    after: number,
  ): Promise<{ game: Game; match: Match; items: ToldMove[] } | Refusal> {
    const game = this.catalog.version(spec.game, spec.version);
    if (!game) return refuse("no_such_game", "rules_missing", { match: header.id });
    const items: ToldMove[] = [];
    let match = this.#bookmarks.get(`${header.id} ${after}`);
    let at = match ? after : header.beganSeq - 1;
    for (let end = Math.min(after, upTo); !match && end > header.beganSeq; end -= ENTRIES_A_READ) {
      const start = Math.max(end - ENTRIES_A_READ, header.beganSeq);
      const entries = await this.store.entries(spec.id, start, end);
      const index = entries.findLastIndex(({ before }) => before);
      if (index >= 0) [match, at] = [entries[index].before, start + index];
      // The store may answer at once, and others must have their turn between its reads.
      else await inSlices(this.system, NONE.values());
    }
    function* play(entries: readonly Entry[]): Generator<void, void> {
      for (const entry of entries) {
        const [input] = matchInputs([entry]);
        const next = !match
          ? startAgain(game!, header.setup)
          : input && !match.result && playAgain(game!, match, input, at);
        const showing = next && { game: game!, match: next.match, sealed: isSealed(spec) };
        const who = ++at >= since ? seat : null;
        const events = at > after && showing ? eventsSeen(showing, who, next.step) : NONE;
        if (next) match = next.match;
        const told = { seat: who, names: match?.names };
        if (events.length > 0) items.push({ seq: at, events, told });
        if (entry.type === "takenBack" && at > after) {
          items.push({ seq: at, events, told, takenBack: entry.from });
        }
        yield;
      }
    }
    while (at < upTo) {
      const entries = await this.store.entries(spec.id, at, Math.min(at + ENTRIES_A_READ, upTo));
      const refusal = entries.length > 0
        ? await playInSlices(this.system, header.id, play(entries))
        : refuse("not_in_room");
      if (refusal) return refusal;
    }
    this.#bookmarks.set(`${header.id} ${upTo}`, match!);
    if (this.#bookmarks.size > MAX_BOOKMARKS) {
      this.#bookmarks.delete(this.#bookmarks.keys().next().value!);
    }
    return { game, match: match!, items };
  }
}
