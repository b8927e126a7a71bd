/** Measures the actor runtime alone, in a process with nothing else on its heap. */
import { ActorSystem, type Address, type Blueprint } from "../../actors/runtime/mod.ts";
import { median } from "../kit/statistics.ts";
import { sleep, timed } from "../kit/tasks.ts";

declare function gc(): void;

const RING_ACTORS = 1000;
const TOKENS = 100;
const HOPS = 20_000;
const IDLE_ACTORS = 100_000;

interface Token {
  readonly hopsLeft: number;
}

/** Each hop is a new message, to another actor, by its address. */
async function messagesPerSecond(): Promise<number> {
  const system = new ActorSystem();
  const ring = Array.from({ length: RING_ACTORS }, () => system.freshAddress<Token>("ring"));
  const allHome = Promise.withResolvers<void>();
  let travelling = TOKENS;
  ring.forEach((address, at) => {
    const next: Address<Token> = ring[(at + 1) % RING_ACTORS];
    const receive = ({ hopsLeft }: Token): void => {
      if (hopsLeft > 1) system.send(next, { hopsLeft: hopsLeft - 1 });
      else if (--travelling === 0) allHome.resolve();
    };
    system.spawn(address, { kind: "ring", create: () => ({ receive }) });
  });
  const ms = await timed(() => {
    for (let token = 0; token < TOKENS; token++) {
      system.send(ring[token * RING_ACTORS / TOKENS], { hopsLeft: HOPS });
    }
    return allHome.promise;
  });
  return 1000 * TOKENS * HOPS / ms;
}

function liveHeapBytes(): number {
  gc();
  return Deno.memoryUsage().heapUsed;
}

/** With its address, and after it has handled a message. */
async function bytesPerIdleActor(): Promise<number> {
  const system = new ActorSystem();
  const blueprint: Blueprint<null> = { kind: "idle", create: () => ({ receive(): void {} }) };
  const before = liveHeapBytes();
  for (let count = 0; count < IDLE_ACTORS; count++) {
    system.send(system.spawn(system.freshAddress<null>("idle"), blueprint), null);
  }
  while (!system.idle) await sleep(1);
  return (liveHeapBytes() - before) / system.size;
}

await messagesPerSecond();
const rates: number[] = [];
while (rates.length < Number(Deno.args[0])) rates.push(await messagesPerSecond());
console.log(JSON.stringify({ perSecond: median(rates), idleBytes: await bytesPerIdleActor() }));
