import { appended } from "../runtime/lists.ts";
import type { Address, Context } from "../runtime/mod.ts";
import type { Device, Dismissal, PlayerMessage, PlayerOutput } from "./messages.ts";

interface Connected extends Device {
  readonly generation: number;
  /** It is in its room, if it has one to go back to. */
  readonly arrived: boolean;
}

/** A player's connections, oldest first. Each stays until it has said that it ends, or has stopped. */
export class Devices {
  readonly #context: Context<PlayerMessage>;
  readonly #player: string;
  #all: readonly Connected[] = [];

  constructor(context: Context<PlayerMessage>, player: string) {
    this.#context = context;
    this.#player = player;
  }

  get all(): readonly Device[] {
    return this.#all;
  }

  /** Those whose sign-in is done. */
  get present(): Address<PlayerOutput>[] {
    return this.#all.filter(({ arrived }) => arrived).map(({ address }) => address);
  }

  get size(): number {
    return this.#all.length;
  }

  has(address: Address): boolean {
    return this.#all.some((device) => device.address === address);
  }

  add(device: Device, generation: number, arrived: boolean): void {
    const others = this.#all.filter(({ address }) => address !== device.address);
    this.#all = appended(others, { generation, arrived, ...device });
    this.#context.watch(device.address);
  }

  remove(address: Address): Device | undefined {
    this.arrived(address);
    const device = this.#all.find((device) => device.address === address);
    this.#all = this.#all.filter((other) => other !== device);
    this.#context.unwatch(address);
    return device;
  }

  /** Those that it replaces go only now, so that its room never sees the seat as dropped. */
  arrived(address: Address): void {
    const newcomer = this.#all.find((device) => device.address === address && !device.arrived);
    if (!newcomer) return;
    this.change(address, { arrived: true });
    this.dismiss("replaced", undefined, ({ generation }) => generation < newcomer.generation);
  }

  change(address: Address, to: Partial<Connected>): void {
    this.#all = this.#all.map((one) => one.address === address ? { ...one, ...to } : one);
  }

  tell(message: PlayerOutput): void {
    const { system } = this.#context;
    for (const { address, room } of this.#all) {
      if (message.type !== "hear") system.send(address, message);
      else if (room === null) system.offer(address, message);
    }
  }

  dismiss(
    cause: Dismissal["cause"],
    reason?: string,
    which: (device: Connected) => boolean = () => true,
  ): void {
    const [player, { system }] = [this.#player, this.#context];
    for (const { address, generation } of this.#all.filter(which)) {
      system.send(address, { type: "dismissal", player, generation, cause, reason });
    }
  }
}
