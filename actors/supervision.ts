/** How Parlor's actors are restarted. */

/** The first restart is at once. Later ones wait, so that a lasting fault does not spin. */
export const RESTARTED = { maxRestarts: 3, backoffMs: 50 } as const;

/** For an actor that its node cannot do without. If it keeps failing, the node stops. */
export const ESSENTIAL = { maxRestarts: 10, backoffMs: 50, escalates: true } as const;
