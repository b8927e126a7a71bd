import { BUILT_IN_PATCHES } from "../../games/built_in_views.ts";
import { follow, type Patch } from "../../protocol/follow.ts";
import type { Update } from "../../protocol/messages.ts";
import type { State } from "../../protocol/records.ts";
import type { Change, Timers } from "./types.ts";

/** The least time between two looks, which keeps a busy room within the rate limit. */
const LOOK_GAP_MS = 100;

interface Surroundings {
  readonly clock: Timers;
  readonly patches?: Readonly<Record<string, Patch>>;
  /** Asks for the whole state, which comes back through `replace`, and then calls `done`. */
  look(done: () => void): void;
  replaced(state: State | null): void;
  updated(change: Change): void;
}

/** The client's copy of its room. When updates are not enough to keep it, it asks for the whole. */
export class RoomCopy {
  state: State | null = null;
  readonly patches: Map<string, Patch>;
  #stale = false;
  #looking = false;
  #cancelTimer = (): void => {};

  constructor(private readonly around: Surroundings) {
    this.patches = new Map(Object.entries({ ...BUILT_IN_PATCHES, ...around.patches }));
  }

  replace(state: State | null): void {
    this.#stale = false;
    if (state === null && this.state === null) return;
    this.state = state;
    this.around.replaced(state);
  }

  update(update: Update): void {
    const before = this.state;
    if (before?.room !== update.room || update.seq <= before.seq) return;
    if (update.seq > before.seq + 1) return this.refresh();
    const patch = this.patches.get(before.game);
    const events = update.events ?? [];
    const state = this.state = follow(before, update, patch);
    this.around.updated({ state, events });
    if (update.view === undefined && events.length > 0 && !patch) this.refresh();
  }

  refresh(): void {
    this.#stale = true;
    if (this.#looking) return;
    this.#looking = true;
    this.around.look(() => {
      this.#cancelTimer = this.around.clock.after(LOOK_GAP_MS, () => {
        this.#looking = false;
        if (this.#stale) this.refresh();
      });
    });
  }

  close(): void {
    this.#cancelTimer();
  }
}
