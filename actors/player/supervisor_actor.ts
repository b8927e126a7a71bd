import { ESSENTIAL } from "../failures.ts";
import type { Blueprint } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import { playerAddress, type PlayerMail } from "./messages.ts";
import { playerActor } from "./player_actor.ts";

/** The parent of a node's players. Each is started by its first message, and stops when it is idle. */
export function playerSupervisor(services: Services): Blueprint<PlayerMail> {
  const player = playerActor(services);
  return {
    kind: "players",
    ...ESSENTIAL,
    keepsChildren: true,
    mailboxLimit: 65_536,
    create: (context) => ({
      receive(mail: PlayerMail): void {
        const { system } = context;
        const address = playerAddress(mail.player, system.node);
        if (!system.has(address)) context.spawn(address, player);
        system.offer(address, mail);
      },
    }),
  };
}
