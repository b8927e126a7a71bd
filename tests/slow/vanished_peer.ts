/** In a network of its own: two clients vanish and one stays. Prints what became of each. */
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { KeepAlive } from "../../server/deno_workarounds/keep_alive.ts";

const ip = (line: string) => execFileSync("ip", line.split(" "));
ip("link set lo up");
const server = net.createServer();
await once(server.listen(0, "127.0.0.1"), "listening");
async function accepted(localAddress: string): Promise<net.Socket> {
  const { port } = server.address() as net.AddressInfo;
  net.connect({ host: "127.0.0.1", port, localAddress }).on("error", () => {});
  return (await once(server, "connection"))[0].on("error", () => {}).resume();
}

const sockets = {
  hurried: await accepted("127.0.0.2"),
  plain: await accepted("127.0.0.2"),
  alive: await accepted("127.0.0.3"),
};
const keepAlive = new KeepAlive(1000, 200);
keepAlive.add(sockets.hurried);
keepAlive.add(sockets.alive);
sockets.plain.setKeepAlive(true, 1000);
ip("route add blackhole 127.0.0.2 table local");
await sleep(15_000);
const fates = Object.entries(sockets).map((
  [name, { closed }],
) => [name, closed ? "closed" : "open"]);
console.log(JSON.stringify(Object.fromEntries(fates)));
Deno.exit();
