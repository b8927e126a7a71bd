import type { Transport } from "../../../actors/connection/codec.ts";
import { CLASSIC_PORTS, listenerName } from "./built_in.ts";
import { NameMaker } from "./names.ts";

/** One server's classic transports, by game id. */
export async function classicTransports(botAfterMs: number): Promise<Map<string, Transport>> {
  const commons = { names: new NameMaker(), botAfterMs };
  const transports = new Map<string, Transport>();
  for (const { game, load } of CLASSIC_PORTS) {
    const { default: Codec } = await load();
    transports.set(game, {
      name: listenerName(game),
      forgetful: true,
      createCodec: (wire) => new Codec(wire, commons, game),
    });
  }
  return transports;
}
