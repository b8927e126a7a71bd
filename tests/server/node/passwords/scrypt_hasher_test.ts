import assert from "node:assert/strict";
import { ScryptHasher } from "../../../../server/node/passwords/scrypt_hasher.ts";
import { liveServer } from "../../../support/live.ts";
import { eventually } from "../../cluster/servers.ts";
import { guest } from "../../store/records.ts";

const STORED = "scrypt$32768$WIXaIxWXwDecjRjon4MmPA$sC-qQfLZMy2XUt9DPeqgMdpRly8jghYetJskldpxIiU";

Deno.test("a stored hash verifies its password, in any Unicode form, and no other", async () => {
  await using hasher = new ScryptHasher();
  const guesses = ["password 1", "ｐassword 1", "password 2"];
  const verdicts = await Promise.all(guesses.map((guess) => hasher.verify(guess, STORED)));
  assert.deepEqual(verdicts, [true, true, false]);
});

Deno.test("hashes are salted, and the same on the thread and off it", async () => {
  const hasher = new ScryptHasher();
  const onThread = await hasher.hash("secret");
  await hasher[Symbol.asyncDispose]();
  assert.ok(await hasher.verify("secret", onThread));
  assert.notEqual(await hasher.hash("secret"), onThread);
});

Deno.test("an old hash is made stronger at login, but never over a newer password", async () => {
  await using server = await liveServer();
  const { store } = server.core.services;
  const hashNow = async () => (await store.findIdentity("ann"))!.passwordHash!;
  await store.setPassword((await guest(store, "ann")).id, STORED);
  const logIn = async () =>
    (await server.connect()).ok("login", { name: "ann", password: "password 1" });
  await logIn();
  await eventually(async () => await hashNow() !== STORED);
  await store.replaceHash("ann", STORED, "late");
  assert.match(await hashNow(), /^scrypt\$32768\$[\w-]+\$[\w-]+\$8\$3$/);
  await logIn();
});
