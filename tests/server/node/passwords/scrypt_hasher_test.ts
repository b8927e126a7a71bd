import assert from "node:assert/strict";
import { ScryptHasher } from "../../../../server/node/passwords/scrypt_hasher.ts";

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
