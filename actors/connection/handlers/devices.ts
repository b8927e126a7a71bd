/** The requests by which an account sees and ends its sign-ins. */
import { isRefusal, refuse } from "../../../protocol/errors.ts";
import type { Command } from "../../../protocol/requests.ts";
import type { Caller, Handled } from "../caller.ts";
import { renewToken } from "./sign_in.ts";

export function* devices({ player }: Caller): Handled<"devices"> {
  const items = yield* player.devices();
  return isRefusal(items) ? items : { items };
}

export function* end_devices(
  caller: Caller,
  { device }: Command<"end_devices">,
): Handled<"end_devices"> {
  if (!caller.player.identity!.registered) return refuse("bad_request", "not_registered");
  if (device === undefined) return yield* renewToken(caller);
  return (yield* caller.player.change({ type: "endDevice", device })) ?? {};
}
