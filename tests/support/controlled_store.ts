import { type Batch, StoreError, UnknownOutcomeError } from "../../actors/store.ts";
import { MemoryStore } from "./memory_store.ts";

/** A store in memory whose commits a test can hold up or fail. */
export class ControlledStore extends MemoryStore {
  /** `lost` fails without saying whether it went through, and did; `vanished` did not. */
  mode: "well" | "full" | "lost" | "vanished" = "well";
  commits = 0;
  #held: PromiseWithResolvers<void> | null = null;

  /** Commits wait until the returned function is called. */
  hold() {
    const held = this.#held = Promise.withResolvers();
    return () => {
      this.#held = null;
      held.resolve();
    };
  }

  override async commit(batches: readonly Batch[]) {
    await this.#held?.promise;
    this.commits++;
    if (this.mode === "well") return super.commit(batches);
    if (this.mode === "full") throw new StoreError("disk full");
    if (this.mode === "lost") await super.commit(batches);
    throw new UnknownOutcomeError("connection lost");
  }

  override probe() {
    return this.mode === "well" ? super.probe() : Promise.reject(new StoreError("not well"));
  }
}
