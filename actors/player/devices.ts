import { appended } from "../runtime/lists.ts";
import type { Address, Context } from "../runtime/mod.ts";
import type { Device, Dismissal, Outlook, PlayerMessage, PlayerOutput } from "./messages.ts";

export interface Connected extends Device {
  readonly generation: number;
  /** Null until its sign-in is done, and it is in its room if it has one to go back to. */
  readonly outlook: Outlook | null;
}

/** A player's connections, oldest first. Each stays until it has said that it ends, or has stopped. */
export class Devices {
  #all: readonly Connected[] = [];

  constructor(private readonly context: Context<PlayerMessage>, private readonly player: string) {}

  get all(): readonly Connected[] {
    return this.#all;
  }

  /** What those whose sign-in is done have in view. */
  get outlooks(): Outlook[] {
    return this.#all.flatMap(({ outlook }) => outlook ?? []);
  }

  at(address: Address): Connected | undefined {
    return this.#all.find((device) => device.address === address);
  }

  add(device: Device, generation: number): void {
    const others = this.#all.filter(({ address }) => address !== device.address);
    this.#all = appended(others, { generation, outlook: null, ...device });
    this.context.watch(device.address);
  }

  remove(address: Address): Connected | undefined {
    const device = this.at(address);
    if (device) this.#finishSignIn(device);
    this.#all = this.#all.filter((other) => other !== device);
    this.context.unwatch(address);
    return device;
  }

  setOutlook(device: Connected, outlook: Outlook): void {
    this.#finishSignIn(device);
    this.change(device.address, { outlook });
  }

  /**
   * A device with no outlook is still signing in. Those that it replaces are dismissed only when it
   * has one or has gone, so that its room never sees the seat as dropped.
   */
  #finishSignIn({ outlook, generation }: Connected): void {
    if (!outlook) this.dismiss("replaced", undefined, (other) => other.generation < generation);
  }

  change(address: Address, to: Partial<Connected>): void {
    this.#all = this.#all.map((one) => one.address === address ? { ...one, ...to } : one);
  }

  tell(message: PlayerOutput): void {
    const { system } = this.context;
    for (const { address, outlook } of this.#all) {
      if (outlook && message.type !== "hear") system.send(address, message);
      else if (outlook?.room === null) system.offer(address, message);
    }
  }

  dismiss(
    cause: Dismissal["cause"],
    reason?: string,
    which: (device: Connected) => boolean = () => true,
  ): void {
    const [player, { system }] = [this.player, this.context];
    for (const { address, generation } of this.#all.filter(which)) {
      system.send(address, { type: "dismissal", player, generation, cause, reason });
    }
  }
}
