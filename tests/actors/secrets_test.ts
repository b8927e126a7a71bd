import assert from "node:assert/strict";
import { redact } from "../../actors/connection/redact.ts";
import { ALPHABET } from "../../actors/random_text.ts";
import { seededRandom } from "../../games/contract/random.ts";
import { isSecretAsChat, isSecretAsName } from "../../protocol/secrets.ts";
import { TestParlor } from "../support/parlor.ts";

const password = "hunter2hunter2";

Deno.test("no token or mistyped sign-in becomes a name, chat, or a line of a trace", async () => {
  await using parlor = await TestParlor.start();
  const [ana, bo] = [await parlor.player("Ana"), await parlor.player("Bo")];
  const { token } = ana;
  const slips = [
    token,
    token.toUpperCase(),
    `resme ${token}`,
    `logn ana ${password}`,
    `/login ana ${password}`,
    `log in a ${password}`,
    `regsiter ${password}`,
  ];
  for (const slip of slips) {
    const error = await parlor.connect().refused("bad_request", "hello", { name: slip });
    assert.match(error.message, /looks like a password or a token/);
    assert.doesNotMatch(redact(JSON.stringify({ type: "hello", name: slip })), /hunter|\w{16}/i);
    await ana.refused("bad_request", "say", { text: slip });
    await ana.refused("bad_request", "tell", { name: "Bo", text: slip });
  }
  assert.doesNotMatch(redact(JSON.stringify({ type: "login", name: `a ${password}` })), /hunter/);
  assert.deepEqual([bo.all("chat"), bo.all("whisper")], [[], []]);
  assert.doesNotMatch(JSON.stringify(await ana.ok("refusals")), RegExp(`hunter|${token}`, "i"));
});

Deno.test("every token is told from a name, and ordinary names and chat pass", () => {
  const random = seededRandom("tokens");
  for (let count = 0; count < 5000; count++) {
    const token = Array.from({ length: 16 }, () => ALPHABET[random.int(32)]).join("");
    assert.ok(isSecretAsName(token) && isSecretAsChat(`type resume ${token}`), token);
  }
  for (
    const name of [
      "Logan Fernandes",
      "Logan de Oliveira",
      "Logan Ann McDonald",
      "Regina Cavalcanti",
      "Robin van Persie",
      "maria2009silva",
      "李明",
    ]
  ) {
    assert.ok(!isSecretAsName(name), name);
  }
  for (const text of ["hahahahahahahaha", "login is not working today", "resume tomorrow?"]) {
    assert.ok(!isSecretAsChat(text), text);
  }
});

Deno.test("a name that looks like a bot's is refused in any script", async () => {
  await using parlor = await TestParlor.start();
  for (const name of ["B\u043et 1", "\u0392\u03bft 20", "B0t 1", "Bot l", "Bót 3"]) {
    const error = await parlor.connect().refused("bad_request", "hello", { name });
    assert.match(error.message, /kept for bots/);
  }
  await parlor.player("Bot Lo");
});

Deno.test("a client's sign-ins are one device with its label, and end together", async () => {
  await using parlor = await TestParlor.start();
  const ana = await parlor.player("Ana");
  await ana.ok("register", { password });
  const tokens = [];
  for (const [id, label] of [["a", "Firefox"], ["a", "Firefox"], ["b", "Safari"]]) {
    const fields = { name: "Ana", password, share: true, device: { id, label } };
    tokens.push((await parlor.connect().ok("login", fields)).token);
  }
  const items: { device: string; label?: string }[] = (await ana.ok("devices")).items;
  assert.deepEqual(items.map(({ label }) => label).sort(), ["Firefox", "Safari", undefined]);
  await ana.ok("end_devices", { device: items.find(({ label }) => label === "Firefox")!.device });
  for (const token of tokens.slice(0, 2)) {
    await parlor.connect().refused("bad_credentials", "resume", { token });
  }
  await parlor.connect().ok("resume", { token: tokens[2], share: true });

  const tab = parlor.connect();
  await tab.ok("login", { name: "Ana", password, share: true, device: { id: "b", label: "" } });
  await tab.ok("quit");
  await parlor.connect().refused("bad_credentials", "resume", { token: tokens[2] });
  assert.equal((await ana.ok("devices")).items.length, 1);
});
