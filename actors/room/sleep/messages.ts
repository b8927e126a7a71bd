/** `remind`: a slow room has started or stopped, so the next round is not to wait long. */
export type AlarmMessage = { readonly type: "remind" | "round" };
