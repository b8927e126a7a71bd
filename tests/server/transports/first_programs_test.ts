/** The mistakes of a first program, and of its libraries. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { WebSocket } from "ws";
import { text } from "../../../server/transports/text/mod.ts";
import { JsonClient } from "../../support/json_client.ts";
import { liveServer, scratchFolder } from "../../support/live.ts";
import { TestParlor } from "../../support/parlor.ts";
import { needs } from "../../support/programs.ts";
import { makeCertificate } from "./tcp/certificate.ts";

Deno.test("JSON that is framed wrongly is named within five seconds", async () => {
  await using parlor = await TestParlor.start();
  const hello = '{"type":"hello","name":"Ana","id":7}';
  const mistakes: [string, RegExp][] = [
    [hello, /no line end/],
    [hello + hello, /no line end/],
    [`${hello}\\n`, /no line end/],
    [`\0${String.fromCharCode(hello.length)}${hello}`, /writeUTF/],
    [`\0${String.fromCharCode(hello.length + 1)}${hello}\n`, /writeUTF/],
  ];
  for (const [sent, words] of mistakes) {
    const client = parlor.connect();
    client.write(sent);
    await parlor.clock.advance(5000);
    assert.deepEqual(client.all("error").map(({ id }) => id), [7], sent);
    assert.match(client.all("error")[0].message, words);
    await client.ok("ping");
  }
  const typist = parlor.connect();
  typist.write(hello.slice(0, 20));
  await parlor.clock.advance(5000);
  typist.write(`${hello.slice(20)}\n`);
  assert.equal((await typist.answer(7)).name, "Ana");
});

function terminal(parlor: TestParlor) {
  const socket = parlor.open(text);
  let shown = "";
  socket.onData = (bytes) => shown += new TextDecoder().decode(bytes);
  return async (line: string) => {
    socket.send(`${line}\r\n`);
    await parlor.clock.settle();
    return shown;
  };
}

Deno.test("the text port names JSON, asks an account for its password, and lists refusals", async () => {
  await using parlor = await TestParlor.start();
  assert.match(
    await terminal(parlor)('{"type":"hello","name":"Ana"}'),
    /Send JSON to the JSON port/,
  );
  const robot = await parlor.player("Ana");
  await robot.ok("register", { password: "long enough" });
  await robot.refused("not_in_room", "look");
  await parlor.restart({ accountsOnly: true });
  const type = terminal(parlor);
  assert.match(await type("Ana"), /This server has no guests[^]*password/i);
  assert.match(await type("long enough"), /Welcome back, Ana/);
  assert.match(await type("refusals"), /UTC not_in_room\s+You are not in a room/);
});

const hasIpv6 = Deno.networkInterfaces().some(({ address }) => address === "::1");

Deno.test({
  name: "the default host is both loopbacks, where there are two",
  async fn() {
    await using server = await liveServer({ webPort: "off" });
    for (const host of hasIpv6 ? ["127.0.0.1", "::1"] : ["127.0.0.1"]) {
      const client = await JsonClient.connect(server.ports.json, host);
      await client.ok("ping");
      await client.close();
    }
  },
});

needs("openssl").test(
  "the last of several pings is answered, and a shutdown closes with 1001",
  async () => {
    using folder = scratchFolder();
    const { tlsCert, tlsKey, cert: ca } = await makeCertificate(folder.path);
    await using server = await liveServer({ tlsCert, tlsKey, tlsPort: "off" });
    const socket = new WebSocket(`wss://127.0.0.1:${server.ports.web}/ws`, { ca });
    await once(socket, "open");
    const last = new Promise<void>((resolve) =>
      socket.on("pong", (data) => String(data) === "3" && resolve())
    );
    for (const ping of ["1", "2", "3"]) socket.ping(ping);
    await last;
    const closed = once(socket, "close");
    await server.stop();
    assert.equal((await closed)[0], 1001);
  },
);
