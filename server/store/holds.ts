/** Conditions on a row of `identities`. */

/** A live node runs its actor, so it is online. */
export const OWNED = "node IN (SELECT id FROM parlor.nodes)";

/** Why its name is not free for another to take, or null. */
export const HOLD = `CASE WHEN password_hash IS NOT NULL THEN 'registered'
  WHEN EXISTS (SELECT 1 FROM parlor.seats WHERE player = identities.id) THEN 'seated'
  WHEN ${OWNED} THEN 'online' END`;
