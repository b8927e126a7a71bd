import type { Game } from "../../games/contract/game.ts";
import type { Language } from "../../games/contract/strings.ts";
import type { Catalog } from "../../games/engine/catalog.ts";
import { Replay } from "../../games/engine/replay.ts";
import type { PlaceEvent } from "../../protocol/admin.ts";
import { isRefusal, type Refusal, refuse } from "../../protocol/errors.ts";
import type { Reply } from "../../protocol/messages.ts";
import type { MatchListing } from "../../protocol/records.ts";
import { isOver, type Limits } from "../limits.ts";
import { linesOf } from "../room/decide/presentation.ts";
import { eventsSeen, knowsAll, type Onlooker, seedFor, sightOf, viewFor } from "../room/sight.ts";
import { wasUnseen } from "../room/stored/unseen.ts";
import { NONE } from "../runtime/lists.ts";
import type { ActorSystem } from "../runtime/mod.ts";
import type { FinishedMatch, HistoryStore } from "../store.ts";
import type { TournamentStore } from "../tournament/store.ts";
import { MatchTimeline } from "./match_timeline.ts";
import { OwnCount } from "./own_count.ts";
import { PackedInputs } from "./packed_inputs.ts";
import { BYTES_A_MATCH, inSlices, namedIn, notReplayed, playInSlices, trim } from "./replaying.ts";

/** How long a match is kept ready for those who step through it. */
const OPEN_MS = 60_000;

/** Who is to read of a match. Players are not told the name of a private room. */
export type Readership = "players" | "operators";

const ONLOOKERS: Record<Readership, Onlooker> = { players: "reader", operators: "revealer" };

export function matchListing(match: FinishedMatch, readers: Readership): MatchListing {
  const room = match.private && readers === "players" ? "" : match.room;
  const { id, game, version, members, result, rated, startedAt, endedAt } = match;
  const players = members.map(({ name, bot, user }, seat) => ({
    seat,
    name,
    ...bot && { bot },
    ...user && readers === "operators" && { user },
  }));
  return { match: id, room, game, version, players, result, rated, startedAt, endedAt };
}

interface Opened {
  readonly record: FinishedMatch;
  readonly inputs: PackedInputs;
  readonly game: Game;
  readonly replay: Replay;
  /** Of its steps, without those that spectators were not told of. */
  readonly count: OwnCount;
  readonly bytes: number;
  readonly openedAt: number;
}

/**
 * Shows finished matches from the journal, in the scheduler's background lane. What the journal holds never
 * changes, so everyone on a node can share what has been read.
 */
export class Replays {
  /** The one that was read longest ago is first. */
  readonly #open = new Map<string, Opened>();
  /** Matches are loaded one after another, so that memory holds one beyond the cache. */
  #loading: Promise<unknown> = Promise.resolve();
  #readers = 0;

  constructor(
    private readonly store: HistoryStore & Pick<TournamentStore, "isSealed">,
    private readonly catalog: Catalog,
    private readonly system: ActorSystem,
    private readonly limits: Pick<Limits, "maxReplays" | "replayCacheBytes">,
  ) {}

  /** The match after `step` inputs, as these readers may see it. With a language, it is drawn as text too. */
  frame(
    typed: string,
    step: number,
    readers: Readership,
    language?: Language,
  ): Promise<Reply<"replay"> | Refusal> {
    return this.#read(typed, readers, (opened) => this.#show(opened, step, readers, language));
  }

  /** All that happened at a finished match's exclusive places. */
  timeline(typed: string): Promise<PlaceEvent[] | Refusal> {
    return this.#read(typed, "operators", async ({ record, game, inputs }) => {
      const timeline = new MatchTimeline(game, record.setup);
      return await playInSlices(this.system, record.id, timeline.play(inputs)) ?? timeline.events;
    });
  }

  async #read<Value>(
    typed: string,
    readers: Readership,
    use: (opened: Opened) => Promise<Value>,
  ): Promise<Value | Refusal> {
    const id = typed.trim().toLowerCase();
    const limit = this.limits.maxReplays;
    if (isOver(this.#readers + 1, limit)) return refuse("limit_reached", "many_replays", { limit });
    this.#readers++;
    try {
      const opened = this.#cached(id) ?? await this.#loadInTurn(id);
      if (isRefusal(opened)) return opened;
      const { room, setup } = opened.record;
      const sealed = setup.options.seed !== undefined && await this.store.isSealed(room);
      return sightOf(ONLOOKERS[readers], sealed) === "nothing"
        ? refuse("sealed")
        : await use(opened);
    } finally {
      this.#readers--;
    }
  }

  async #show(
    { record, game, inputs, replay, count: spectators }: Opened,
    step: number,
    readers: Readership,
    language?: Language,
  ): Promise<Reply<"replay"> | Refusal> {
    try {
      const who = ONLOOKERS[readers];
      const count = knowsAll(game, sightOf(who, false)) ? new OwnCount(NONE, 0) : spectators;
      const { match, step: last } = await inSlices(this.system, replay.seek(count.journaled(step)));
      const { options: { seed: _, ...options } } = record.setup;
      const showing = { game, match, sealed: false };
      const seed = seedFor(showing, who);
      const events = eventsSeen(showing, who, last);
      const listing = matchListing(record, readers);
      listing.players = namedIn(match) ?? listing.players;
      const view = viewFor(showing, who, match.now);
      const lines = language && linesOf(game, { ...listing, view, seat: null }, language);
      const steps = count.own(replay.steps);
      const position = { step: Math.min(step, steps), steps, at: match.now };
      const played = count.journaled(position.step);
      const input = played > 0 ? inputs.at(played - 1) : null;
      const takenBackBy = input?.type === "takenBack" ? input.seat : undefined;
      return { ...listing, options, seed, ...position, view, events, takenBackBy, lines };
    } catch (error) {
      return notReplayed(record.id, error);
    }
  }

  #cached(id: string): Opened | null {
    const known = this.#open.get(id);
    this.#open.delete(id);
    if (!known || this.system.clock.now() - known.openedAt >= OPEN_MS) return null;
    this.#open.set(id, known);
    return known;
  }

  #loadInTurn(id: string): Promise<Opened | Refusal> {
    const loaded = this.#loading.then(() => this.#cached(id) ?? this.#load(id));
    this.#loading = loaded.catch(() => {});
    return loaded;
  }

  async #load(id: string): Promise<Opened | Refusal> {
    const values = { match: id.slice(0, 40) };
    const inputs = new PackedInputs();
    const unseen: number[] = [];
    const record = await this.store.match(id, (slice, snapshots) => {
      slice.forEach((one, at) => wasUnseen(one, null) && unseen.push(inputs.length + at + 1));
      inputs.add(slice, snapshots);
    });
    if (!record) return refuse("no_such_match", undefined, values);
    const game = this.catalog.version(record.game, record.version);
    if (!game) return refuse("no_such_game", "rules_missing", values);
    try {
      const opened = {
        record,
        game,
        inputs,
        replay: new Replay(game, { ...record, inputs }),
        count: new OwnCount(unseen, 0),
        bytes: inputs.bytes + BYTES_A_MATCH,
        openedAt: this.system.clock.now(),
      };
      this.#open.set(id, opened);
      trim(this.#open, this.limits);
      return opened;
    } catch (error) {
      return notReplayed(id, error);
    }
  }
}
