import { getLogger } from "@logtape/logtape";
import { LOBBY } from "../../actors/lobby/messages.ts";
import type { Sanction } from "../../actors/store.ts";
import type { Core } from "../node/core.ts";
import { stored } from "./errors.ts";
import type { Reach } from "./reach.ts";

const log = getLogger(["parlor", "admin"]);

const ID_LENGTH = 10;

export interface Sentence extends Pick<Sanction, "kind" | "name" | "address" | "reason"> {
  /** Without it, for ever. */
  readonly seconds?: number;
}

/** Bans and mutes. A change is stored first, and then every node reads the list anew. */
export class Moderation {
  readonly #core: Core;
  readonly #reach: Reach;

  constructor(core: Core, reach: Reach) {
    this.#core = core;
    this.#reach = reach;
  }

  async inForce(kind: Sanction["kind"]): Promise<Sanction[]> {
    return (await this.#all()).filter((one) => one.kind === kind && !this.#hasEnded(one));
  }

  async impose({ seconds, ...sentence }: Sentence): Promise<Sanction> {
    const { system, services } = this.#core;
    const createdAt = system.clock.date();
    const until = seconds === undefined ? null : createdAt + seconds * 1000;
    const sanction = { id: services.randomText(ID_LENGTH), ...sentence, createdAt, until };
    await this.#remove((await this.#all()).filter((old) => this.#hasEnded(old)));
    await stored(services.store.addSanction(sanction));
    await this.#spread();
    if (sanction.kind === "ban") system.send(LOBBY, { type: "enforceBans" });
    return sanction;
  }

  async lift(sanctions: readonly Sanction[]): Promise<void> {
    await this.#remove(sanctions);
    await this.#spread();
  }

  #all(): Promise<Sanction[]> {
    return stored(this.#core.services.store.sanctions());
  }

  #hasEnded({ until }: Sanction): boolean {
    return until !== null && until <= this.#core.system.clock.date();
  }

  async #remove(sanctions: readonly Sanction[]): Promise<void> {
    for (const { id } of sanctions) await stored(this.#core.services.store.removeSanction(id));
  }

  async #spread(): Promise<void> {
    const answers = await this.#reach.askNodes<boolean>((replyTo) => ({
      type: "reloadSanctions",
      replyTo,
    }));
    for (const { node: { id } } of answers.filter(({ answer }) => !answer)) {
      log.warn("Node {id} did not confirm the new bans and mutes", { id });
    }
  }
}
