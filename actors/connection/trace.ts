import type { Address } from "../runtime/mod.ts";

/** A line that crossed a connection, with its secrets blanked. */
export interface Traced {
  readonly type: "traced";
  /** The connection's. */
  readonly from: Address;
  readonly direction: "in" | "out";
  readonly text: string;
  readonly date: number;
}

/** Copies a connection's lines to an actor, for as long as that actor lives. */
export interface Trace {
  readonly type: "trace";
  readonly to: Address<Traced>;
}
