import ipaddr from "ipaddr.js";
import { nameKey } from "../../protocol/names.ts";
import { playerIdOf } from "../embedding/ids.ts";
import type { Clock } from "../runtime/mod.ts";
import type { Sanction } from "../store.ts";

export type Range = [ipaddr.IPv4 | ipaddr.IPv6, number];

/** One node's copy of the bans and mutes, which are looked up too often to ask the store. */
export class Sanctions {
  #byName = new Map<string, Sanction[]>();
  #byPlayer = new Map<string | undefined, Sanction[]>();
  #byAddress: { readonly range: Range; readonly sanction: Sanction }[] = [];

  constructor(private readonly clock: Clock) {}

  replace(sanctions: readonly Sanction[]): void {
    const named = sanctions.filter((one) => one.name !== null && !targetOf(one));
    this.#byPlayer = Map.groupBy(sanctions.filter(targetOf), targetOf);
    this.#byName = Map.groupBy(named, ({ name }) => nameKey(name!));
    this.#byAddress = sanctions.flatMap((sanction) =>
      sanction.address === null ? [] : [{ range: parseRange(sanction.address), sanction }]
    );
  }

  /** The sanction of this kind that is in force on the name, the player or the address, if any. */
  find(
    kind: Sanction["kind"],
    { name, id, address }: Partial<Record<"name" | "id" | "address", string>>,
  ): Sanction | undefined {
    const onName = name && this.#byName.size > 0 && this.#byName.get(nameKey(name)) || [];
    const onAddress = this.#byAddress
      .filter(({ range }) => address !== undefined && inRange(address, range))
      .map(({ sanction }) => sanction);
    return [...onName, ...this.#byPlayer.get(id) ?? [], ...onAddress].find((one) =>
      one.kind === kind && isInForce(one, this.clock.date())
    );
  }
}

/** The id of the player whom it follows under any name, if that is an app's user. */
export function targetOf({ user, player }: Sanction): string | undefined {
  return user ? playerIdOf(user) : player;
}

export function isInForce({ until }: Sanction, date: number): boolean {
  return until === null || until > date;
}

/** Reads `10.0.0.7` or `10.0.0.0/8`, or the like in IPv6. Throws on anything else. */
export function parseRange(text: string): Range {
  if (text.includes("/")) return ipaddr.parseCIDR(text);
  const address = ipaddr.process(text);
  return [address, address.kind() === "ipv4" ? 32 : 128];
}

export function inRange(text: string, [base, bits]: Range): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  return address.kind() === base.kind() && address.match(base, bits);
}
