/** Runs out of descriptors at an accept, frees them, and prints what a plain port does then. */
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { hasDescriptors } from "../../../server/deno_workarounds/descriptors.ts";

const heard = { accepted: 0, errors: 0 };
const server = net.createServer(() => heard.accepted++).on("error", () => heard.errors++);
await once(server.listen(0, "127.0.0.1"), "listening");
async function dial() {
  await once(net.connect((server.address() as net.AddressInfo).port, "127.0.0.1"), "connect");
  await sleep(200);
}

await dial();
// Half a second after its start Deno sets up more of itself, and panics if it has no descriptor then.
await sleep(1500);
const files = [];
while (hasDescriptors(2)) files.push(Deno.openSync(new URL(import.meta.url)));
await dial();
const starved = !hasDescriptors(1);
for (const file of files) file.close();
await dial();
console.log(JSON.stringify({ starved, ...heard }));
Deno.exit();
