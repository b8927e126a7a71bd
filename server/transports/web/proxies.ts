import ipaddr from "ipaddr.js";
import { UserError } from "../../node/user_error.ts";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** The reverse proxies whose word on a client's address is taken. */
export class TrustedProxies {
  readonly #ranges: [Address, number][];

  /** Each is an address or a range, such as `10.0.0.0/8`. */
  constructor(ranges: readonly string[]) {
    this.#ranges = ranges.map(parseRange);
  }

  has(address: string): boolean {
    if (this.#ranges.length === 0) return false;
    const parsed = ipaddr.process(address);
    return this.#ranges.some((range) => range[0].kind() === parsed.kind() && parsed.match(range));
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

function withoutPort(hop: string): string {
  return /^\[(.+)\](?::\d+)?$/.exec(hop)?.[1] ?? /^([\d.]+):\d+$/.exec(hop)?.[1] ?? hop;
}

function parseRange(text: string): [Address, number] {
  if (isAddress(text)) {
    const address = ipaddr.process(text);
    return [address, address.kind() === "ipv4" ? 32 : 128];
  }
  if (isAddress(text.split("/")[0]) && ipaddr.isValidCIDR(text)) return ipaddr.parseCIDR(text);
  throw new UserError(
    `--trust-proxy takes an address or a range, such as 127.0.0.1 or 10.0.0.0/8, not "${text}".`,
  );
}
