import ipaddr from "ipaddr.js";
import { inRange, parseRange, type Range } from "../../../actors/player/sanctions.ts";
import { UserError } from "../../node/user_error.ts";

/** The reverse proxies whose word on a client's address is taken. */
export class TrustedProxies {
  readonly #ranges: Range[];

  /** Each is an address or a range, such as `10.0.0.0/8`. */
  constructor(ranges: readonly string[]) {
    this.#ranges = ranges.map((text) => {
      if (isRange(text)) return parseRange(text);
      throw new UserError(
        `--trust-proxy takes an address or a range, such as 127.0.0.1 or 10.0.0.0/8, not "${text}".`,
      );
    });
  }

  has(address: string): boolean {
    return this.#ranges.some((range) => inRange(address, range));
  }

  /**
   * The client's address. Each proxy appends its own peer to `X-Forwarded-For`, so the header is
   * read from the right: whatever stands before the first stranger is that stranger's invention.
   */
  clientOf(peer: string, forwardedFor = ""): string {
    let client = ipaddr.process(peer).toString();
    const hops = forwardedFor.split(",");
    while (hops.length > 0 && this.has(client)) {
      const hop = withoutPort(hops.pop()!.trim());
      if (!isAddress(hop)) break;
      client = ipaddr.process(hop).toString();
    }
    return client;
  }
}

/** Stricter than ipaddr.js, which takes `8000` for an address. */
export function isAddress(text: string): boolean {
  return ipaddr.IPv4.isValidFourPartDecimal(text) || ipaddr.IPv6.isValid(text);
}

export function isRange(text: string): boolean {
  return isAddress(text) || (isAddress(text.split("/")[0]) && ipaddr.isValidCIDR(text));
}

function withoutPort(hop: string): string {
  return /^\[(.+)\](?::\d+)?$/.exec(hop)?.[1] ?? /^([\d.]+):\d+$/.exec(hop)?.[1] ?? hop;
}
