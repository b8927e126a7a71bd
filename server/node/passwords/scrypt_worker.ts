/** The thread of a `ScryptHasher`. */
import { scryptSync } from "node:crypto";
import { getPriority, setPriority } from "node:os";
import { workOn } from "../thread_work.ts";
import type { Derivation } from "./scrypt_hasher.ts";

/** On a core that the matches fill, this leaves it about a sixth. */
const NICER_BY = 7;
const NICEST = 19;

// Only on Linux is a priority one thread's, and not the whole process's.
if (Deno.build.os === "linux" && Deno.permissions.querySync({ name: "sys" }).state === "granted") {
  setPriority(Math.min(NICEST, getPriority() + NICER_BY));
}

workOn(({ password, salt, length, options }: Derivation): Uint8Array =>
  new Uint8Array(scryptSync(password, salt, length, options))
);
