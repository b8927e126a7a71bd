/** HAProxy's PROXY protocol, versions 1 and 2, by which a TCP balancer tells whom it has passed on. */
import { Buffer } from "node:buffer";
import net from "node:net";
import { getLogger } from "@logtape/logtape";
import ipaddr from "ipaddr.js";

const log = getLogger(["parlor", "tcp"]);

const V1_START = Buffer.from("PROXY ");
const V1_MAX_BYTES = 107;
const V1_LINE = /^PROXY (?:TCP([46]) (\S+) (\S+) (\d{1,5}) (\d{1,5})|UNKNOWN(?: .*)?)$/;
const MAX_PORT = 65_535;
const V2_START = Buffer.from("\r\n\r\n\0\r\nQUIT\n");
const V2_FIXED_BYTES = 16;
const [V2_LOCAL, V2_PROXY] = [0x20, 0x21];
/** By family and transport: unspecified, TCP over IPv4 and IPv6, and a Unix stream. */
const V2_ADDRESS_BYTES: Partial<Record<number, number>> = { 0x00: 0, 0x11: 4, 0x21: 16, 0x31: 0 };
const V2_PORTS_BYTES = 4;
const HEADER_WAIT_MS = 5000;

export interface ProxyProtocol {
  /** Whether a peer is one of the balancers. */
  trusts(address: string): boolean;
  /** A trusted peer may also send no header, as an HTTP proxy does. */
  readonly optional?: boolean;
}

export interface ProxyHeader {
  readonly length: number;
  /** Null for a connection of the balancer's own, such as a health check. */
  readonly client: string | null;
}

export function parseProxyHeader(bytes: Buffer): ProxyHeader | "unfinished" | "absent" | "invalid" {
  const beginsAs = (start: Buffer): boolean =>
    start.subarray(0, bytes.length).equals(bytes.subarray(0, start.length));
  return beginsAs(V1_START) ? parseText(bytes) : beginsAs(V2_START) ? parseBinary(bytes) : "absent";
}

function parseText(bytes: Buffer): ProxyHeader | "unfinished" | "invalid" {
  const end = bytes.subarray(0, V1_MAX_BYTES).indexOf("\r\n");
  if (end < 0) return bytes.length < V1_MAX_BYTES ? "unfinished" : "invalid";
  const [line, family, client, server, ...ports] = V1_LINE.exec(bytes.toString("latin1", 0, end)) ??
    [];
  if (!line) return "invalid";
  if (!family) return { length: end + 2, client: null };
  const fits = (address: string): boolean =>
    net.isIP(address) === Number(family) && ipaddr.isValid(address);
  if (![client, server].every(fits) || ports.some((port) => Number(port) > MAX_PORT)) {
    return "invalid";
  }
  return { length: end + 2, client: ipaddr.process(client).toString() };
}

function parseBinary(bytes: Buffer): ProxyHeader | "unfinished" | "invalid" {
  if (bytes.length < V2_FIXED_BYTES) return "unfinished";
  const [command, family] = [bytes[12], bytes[13]];
  const length = V2_FIXED_BYTES + bytes.readUInt16BE(14);
  const size = command === V2_LOCAL
    ? 0
    : command === V2_PROXY
    ? V2_ADDRESS_BYTES[family]
    : undefined;
  if (size === undefined) return "invalid";
  if (size > 0 && length < V2_FIXED_BYTES + 2 * size + V2_PORTS_BYTES) return "invalid";
  if (bytes.length < length) return "unfinished";
  if (size === 0) return { length, client: null };
  const source = ipaddr.fromByteArray([...bytes.subarray(V2_FIXED_BYTES, V2_FIXED_BYTES + size)]);
  return { length, client: ipaddr.process(source.toString()).toString() };
}

/**
 * Holds a balancer's connections back from a server's listeners until the header is read. They then
 * see the client's address as the socket's own.
 */
export function expectProxyHeaders(server: net.Server, rules: ProxyProtocol): void {
  const listeners = server.listeners("connection");
  server.removeAllListeners("connection").on("connection", (stream: net.Socket) => {
    const passOn = (): void => listeners.forEach((listener) => listener.call(server, stream));
    if (!stream.remoteAddress || !rules.trusts(stream.remoteAddress)) return passOn();
    readHeader(stream, rules, () => {
      // TLS takes what was read too early out of the stream itself.
      if (!("setSecureContext" in server)) stream.resume();
      passOn();
    });
  });
  server.prependListener("secureConnection", (stream: net.Socket & { _parent: net.Socket }) => {
    setAddress(stream, stream._parent.remoteAddress);
  });
}

function readHeader(stream: net.Socket, { optional }: ProxyProtocol, done: () => void): void {
  const { remoteAddress: peer } = stream;
  const drop = (): void => void stream.destroy();
  const refuse = (): void => {
    log.warn("{peer} sent no valid PROXY header, which --proxy-protocol expects", { peer });
    drop();
  };
  const timer = setTimeout(optional ? drop : refuse, HEADER_WAIT_MS);
  const stopWaiting = (): void => clearTimeout(timer);
  let bytes = Buffer.alloc(0);
  stream.on("error", drop).on("end", drop).on("close", stopWaiting).on("data", function take(more) {
    bytes = Buffer.concat([bytes, more as Buffer]);
    const found = parseProxyHeader(bytes);
    if (found === "unfinished") return;
    if (found === "invalid" || found === "absent" && !optional) return refuse();
    const { length, client } = found === "absent" ? { length: 0, client: null } : found;
    stopWaiting();
    stream.pause().off("data", take).off("end", drop).off("close", stopWaiting);
    if (length < bytes.length) stream.unshift(bytes.subarray(length));
    if (client) setAddress(stream, client);
    done();
  });
}

function setAddress(stream: net.Socket, value: string | undefined): void {
  Object.defineProperty(stream, "remoteAddress", { value });
}
