import type { Clock } from "../../actors/runtime/mod.ts";

const POLL_MS = 5;

/** Waits until something holds, or the time is up. For the few steps of a drain or a stop. */
export async function waitUntil(
  clock: Clock,
  holds: () => boolean | Promise<boolean>,
  limitMs: number,
): Promise<void> {
  const endsAt = clock.now() + limitMs;
  while (!await holds() && clock.now() < endsAt) {
    await new Promise<void>((resolve) => clock.after(POLL_MS, resolve));
  }
}
