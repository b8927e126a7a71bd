import assert from "node:assert/strict";
import { liveServer } from "../../../support/live.ts";
import { FakeWire } from "./fake_wire.ts";
import { TextClient } from "./text_client.ts";

const password = "open-sesame";

Deno.test("a password that is typed again after any slip is still a password", async () => {
  await using server = await liveServer({ webPort: "off", rateLimit: 0 });
  const ana = await server.player("Ana");
  await ana.ok("register", { password });
  for (const start of ["login ana\r\nopen-sesam", "login ana open-sesam", "ana\r\nopen-sesam"]) {
    using user = await TextClient.connect(server.ports.text, "telnet");
    await user.type(start, /Wrong name or password[^]*Password, or Enter/);
    await user.type(password, /Welcome back, Ana/);
    await user.type("unregister\r\nopen-sesam", /Password, or Enter[^]*Password, or Enter/);
    await user.type("", /Cancelled/);
    assert.ok(!user.terminal.transcript.includes(password));
  }
  using user = await TextClient.connect(server.ports.text, "telnet");
  await user.type(`logn ana ${password}`, /looks like a password[^]*What is your name/);
  await user.type("ana\r\n", /Cancelled[^]*What is your name/);
  assert.equal((await ana.ok("who")).items.length, 1);
});

Deno.test("a new password is asked for again, and no trace sees a misplaced secret", () => {
  const wire = FakeWire.named("mud");
  const slips = ["secret-one", "secret-two", "secret", "secret", "x".repeat(5000)];
  wire.send(`register\n${slips.join("\n")}\nsecret-one\nsecret-one\n`);
  assert.deepEqual(wire.commands, [{ type: "register", password: "secret-one" }]);
  wire.send("say /login ana secret-one\n0123456789ABCDEF\n");
  assert.doesNotMatch(wire.frames.join(), /secret|0123/);
});
