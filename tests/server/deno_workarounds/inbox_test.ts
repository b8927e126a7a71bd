import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { offerReads, withInbox } from "../../../server/deno_workarounds/inbox.ts";

Deno.test("Deno still lets accepted sockets read into the one buffer", async () => {
  const server = withInbox(net.createServer());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const client = net.connect((server.address() as net.AddressInfo).port, "127.0.0.1");
  const [accepted] = await once(server, "connection");
  const offered: string[] = [];
  // It declines, so the bytes go on into the stream.
  offerReads(accepted, { take: (bytes) => !offered.push(new TextDecoder().decode(bytes)) });
  client.write("move");
  const [streamed] = await once(accepted, "data");
  await Promise.all([client, accepted].map((socket) => once(socket.destroy(), "close")));
  await once(server.close(), "close");
  assert.deepEqual([offered, String(streamed)], [["move"], "move"]);
});
