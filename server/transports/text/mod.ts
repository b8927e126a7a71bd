import type { Transport } from "../../../actors/connection/codec.ts";
import { TextCodec } from "./codec.ts";
import { Telnet } from "./device/telnet.ts";

/** Lines of text, for telnet, nc, PuTTY and MUD clients. */
export const text: Transport = {
  name: "text",
  createCodec: (wire) => new TextCodec(wire, { device: (listener) => new Telnet(wire, listener) }),
};
