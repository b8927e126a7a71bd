import { getLogger } from "@logtape/logtape";
import type { Catalog } from "../../games/engine/catalog.ts";
import { type Game } from "../../games/contract/game.ts";
import { type Refusal, refuse } from "../../protocol/errors.ts";
import { viewOf } from "../../games/engine/match.ts";
import { Replay } from "../../games/engine/replay.ts";
import type { Language } from "../../games/contract/strings.ts";
import type { Reply } from "../../protocol/messages.ts";
import type { MatchListing } from "../../protocol/records.ts";
import { linesOf } from "../room/decide/presentation.ts";
import type { Clock } from "../runtime/mod.ts";
import type { FinishedMatch, HistoryStore } from "../store.ts";

const log = getLogger(["parlor", "replay"]);

/** How many matches are kept ready for those who step through them, and for how long. */
const MAX_OPEN = 16;
const OPEN_MS = 60_000;

/** Who is to read of a match. Players are not told the name of a private room. */
export type Readership = "players" | "operators";

export function matchListing(match: FinishedMatch, readers: Readership): MatchListing {
  const room = match.private && readers === "players" ? "" : match.room;
  const { id, game, version, members, result, rated, startedAt, endedAt } = match;
  const players = members.map(({ name, bot }, seat) => ({ seat, name, ...bot && { bot } }));
  return { match: id, room, game, version, players, result, rated, startedAt, endedAt };
}

interface Opened {
  readonly record: FinishedMatch;
  readonly game: Game;
  readonly replay: Replay;
  readonly openedAt: number;
}

/** Shows finished matches. They never change, so everyone on a node can share what it has read. */
export class Replays {
  readonly #store: HistoryStore;
  readonly #catalog: Catalog;
  readonly #clock: Clock;
  readonly #open = new Map<string, Opened>();

  constructor(store: HistoryStore, catalog: Catalog, clock: Clock) {
    this.#store = store;
    this.#catalog = catalog;
    this.#clock = clock;
  }

  /** The match after `step` inputs, with nothing hidden; with a language, drawn as text too. */
  async frame(
    id: string,
    step: number,
    readers: Readership,
    language?: Language,
  ): Promise<Reply<"replay"> | Refusal> {
    const opened = await this.#read(id.trim().toLowerCase());
    if ("refused" in opened) return opened;
    const { record, game, replay } = opened;
    try {
      const seeking = replay.seek(step);
      let slice = seeking.next();
      for (; !slice.done; slice = seeking.next()) {
        await new Promise<void>((resolve) => this.#clock.nextTurn(resolve));
      }
      const { match, step: { events = [] } } = slice.value;
      const { seed, options: { seed: _, ...options } } = record.setup;
      const listing = matchListing(record, readers);
      const view = viewOf(game, match, null, match.now, true);
      const lines = language && linesOf(game, { ...listing, view, seat: null }, language);
      const { steps } = replay;
      const position = { step: Math.min(step, steps), steps, at: match.now };
      return { ...listing, options, seed, ...position, view, events, lines };
    } catch (error) {
      log.error("Match {id} does not replay: {error}", { id: record.id, error });
      return refuse("internal_error");
    }
  }

  async #read(id: string): Promise<Opened | Refusal> {
    const now = this.#clock.now();
    const known = this.#open.get(id);
    if (known && now - known.openedAt < OPEN_MS) return known;
    this.#open.delete(id);

    const values = { match: id.slice(0, 40) };
    const record = await this.#store.match(id);
    if (!record) return refuse("no_such_match", undefined, values);
    const game = this.#catalog.version(record.game, record.version);
    if (!game) return refuse("no_such_game", "rules_missing", values);
    const opened = { record, game, replay: new Replay(game, record), openedAt: now };
    this.#open.set(id, opened);
    if (this.#open.size > MAX_OPEN) this.#open.delete(this.#open.keys().next().value!);
    return opened;
  }
}
