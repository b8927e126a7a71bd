import { z } from "zod";
import { masks } from "../../support/masks_game.ts";

export const SPIES = [0, 1, 2];

/** Masks with a first round that never ends, so that nothing depends on the real clock. */
export default masks(
  { options: z.object({ turnMs: z.int().default(0) }), holdMs: 600_000, on: () => undefined },
  () => SPIES,
);
