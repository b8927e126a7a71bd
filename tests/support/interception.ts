import type { ActorSystem } from "../../actors/runtime/mod.ts";

/** Makes routes from now on go through the system's `send` and `offer`, which a test may replace. */
export function interceptRoutes(system: ActorSystem) {
  system.route = (address) => ({
    send: (message) => system.send(address, message),
    offer: (message) => system.offer(address, message),
  });
}
