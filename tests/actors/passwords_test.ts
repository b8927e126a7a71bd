import assert from "node:assert/strict";
import { passwordsActor } from "../../actors/player/passwords_actor.ts";
import type { PasswordCheck, PasswordsMessage } from "../../actors/player/messages.ts";
import { ActorSystem, type Address } from "../../actors/runtime/mod.ts";
import { FakeClock } from "../support/fake_clock.ts";

const HASH_MS = 100;

Deno.test("a first attempt overtakes the retries of guessers, who are all answered", async () => {
  const clock = new FakeClock();
  const system = new ActorSystem({ clock });
  const passwords = system.spawn<PasswordsMessage>(
    "passwords",
    passwordsActor({
      hash: () => Promise.reject(new Error("not needed")),
      verify: (password, hash) =>
        new Promise((resolve) => clock.after(HASH_MS, () => resolve(password === hash))),
    }),
  );
  const verify = (attempt: string, password: string) =>
    system.ask(
      passwords,
      (replyTo: Address<PasswordCheck>) => ({
        type: "verify",
        attempt,
        password,
        hash: "key",
        replyTo,
      }),
      60_000,
    );
  const guesses = Array.from({ length: 20 }, (_, index) => verify(`guesser ${index % 4}`, "guess"));
  await clock.advance(5 * HASH_MS);
  const askedAt = clock.now();
  const owner = verify("owner", "key").then((verdict) => [verdict, clock.now() - askedAt]);
  await clock.advance(20 * HASH_MS);
  assert.deepEqual(await owner, ["right", 2 * HASH_MS]);
  assert.deepEqual(await Promise.all(guesses), Array(20).fill("wrong"));
});
