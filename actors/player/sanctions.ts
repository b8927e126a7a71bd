import ipaddr from "ipaddr.js";
import { nameKey } from "../../protocol/names.ts";
import type { Clock } from "../runtime/mod.ts";
import type { Sanction } from "../store.ts";

export type Range = [ipaddr.IPv4 | ipaddr.IPv6, number];

/** One node's copy of the bans and mutes, which are looked up too often to ask the store. */
export class Sanctions {
  #byName = new Map<string, Sanction[]>();
  #byUser = new Map<string | undefined, Sanction[]>();
  #byAddress: { readonly range: Range; readonly sanction: Sanction }[] = [];

  constructor(private readonly clock: Clock) {}

  replace(sanctions: readonly Sanction[]): void {
    const named = sanctions.filter(({ name, user }) => name !== null && !user);
    this.#byUser = Map.groupBy(sanctions.filter(({ user }) => user), ({ user }) => user);
    this.#byName = Map.groupBy(named, ({ name }) => nameKey(name!));
    this.#byAddress = sanctions.flatMap((sanction) =>
      sanction.address === null ? [] : [{ range: parseRange(sanction.address), sanction }]
    );
  }

  /** The sanction of this kind that is in force on the name, the user or the address, if any. */
  find(
    kind: Sanction["kind"],
    { name, user, address }: Partial<Record<"name" | "user" | "address", string>>,
  ): Sanction | undefined {
    const onName = name && this.#byName.size > 0 && this.#byName.get(nameKey(name)) || [];
    const onAddress = this.#byAddress
      .filter(({ range }) => address !== undefined && inRange(address, range))
      .map(({ sanction }) => sanction);
    return [...onName, ...this.#byUser.get(user) ?? [], ...onAddress].find((one) =>
      one.kind === kind && isInForce(one, this.clock.date())
    );
  }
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
