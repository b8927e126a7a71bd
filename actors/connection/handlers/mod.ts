/** The handler of each request that is not the room's to decide. One that is missing does not compile. */
import { peek } from "./peek.ts";
import { isRefusal, refuse } from "../../../protocol/errors.ts";
import { cleanChat } from "../../../protocol/names.ts";
import type { Command, Needing } from "../../../protocol/requests.ts";
import { LOBBY } from "../../lobby/messages.ts";
import { call, wait } from "../../runtime/mod.ts";
import type { Caller, Handled, Handler } from "../caller.ts";
import * as accounts from "./accounts.ts";
import { authenticate } from "./authenticate.ts";
import * as devices from "./devices.ts";
import * as people from "./people.ts";
import * as queries from "./queries.ts";
import { refusals } from "./refusals.ts";
import { create, join, play, watch } from "./rooms.ts";
import * as seats from "./seats.ts";
import * as ssh from "./ssh.ts";
import * as tournaments from "./tournaments.ts";

type Type = Needing<"nothing" | "name">;

const HANDLERS: { readonly [Each in Type]: Handler<Each> } = {
  peek,
  ...accounts,
  ...devices,
  ...people,
  ...seats,
  ...queries,
  ...tournaments,
  ...ssh,
  authenticate,
  create,
  join,
  play,
  watch,
  refusals,
  say,
  access: ({ services }) => ({ access: services.accountsOnly ? "accounts" : "open" }),
  ping: () => ({}),
};

export function* handle(caller: Caller, command: Command<Type>): Handled<Type> {
  if (caller.services.accountsOnly) {
    if (command.type === "hello") return refuse("accounts_only");
    if (command.type === "register" || command.type === "unregister") {
      return refuse("accounts_only", "operators_accounts");
    }
  }
  const handled = (HANDLERS[command.type] as Handler<Type>)(caller, command);
  return Symbol.iterator in handled ? yield* handled as Handled<Type> : handled;
}

function* say(caller: Caller, command: Command<"say">): Handled<"say"> {
  const { context: { system, clock }, services, wire, player, room } = caller;
  const { name } = player.identity!;
  const cleaned = cleanChat(command.text);
  if (isRefusal(cleaned)) return cleaned;
  if (services.sanctions.find("mute", { name, address: wire.remote }, clock.date())) {
    return refuse("muted");
  }
  if (room.address) return yield* room.ask({ type: "say", ...cleaned });
  const news = { type: "hear", chat: { type: "chat", from: name, ...cleaned } } as const;
  return (yield* wait(call(system, LOBBY, { type: "broadcast", news }))) ?? {};
}
