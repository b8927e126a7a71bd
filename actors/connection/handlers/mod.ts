/** The handler of each request that is not the room's to decide. One that is missing does not compile. */
import * as accounts from "./accounts.ts";
import * as queries from "./queries.ts";
import { isRefusal, type Refusal, refuse } from "../../../protocol/errors.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { cleanChat, nameKey } from "../../../protocol/names.ts";
import type { Command, Needing } from "../../../protocol/requests.ts";
import { LOBBY } from "../../lobby/messages.ts";
import type { PlayerRequest } from "../../player/messages.ts";
import { call, type Task, wait } from "../../runtime/mod.ts";
import type { Caller, Handled, Handler } from "../caller.ts";
import * as rooms from "./rooms.ts";
import { whyNotChat } from "./secrets.ts";
import * as signIn from "./sign_in.ts";
import * as tournaments from "./tournaments.ts";

type Type = Needing<"nothing" | "name">;

type Handlers<Types extends Type> = { readonly [Each in Types]: Handler<Each> };

/** A request that has no handler here goes to the player's actor as it is. */
const HANDLERS: Handlers<Exclude<Type, PlayerRequest["type"]>> & Partial<Handlers<Type>> = {
  ...signIn,
  ...accounts,
  ...rooms,
  ...queries,
  ...tournaments,
  say,
  tell,
  access({ services: { authenticate, accountsOnly, title } }) {
    if (authenticate) return { access: "app", title };
    return { access: accountsOnly ? "accounts" : "open", title };
  },
  ping: () => ({}),
};

export function* handle(caller: Caller, command: Command<Type>): Handled<Type> {
  const handler = HANDLERS[command.type] as Handler<Type> | undefined;
  const handled = handler ? handler(caller, command) : caller.player.ask(command as PlayerRequest);
  return Symbol.iterator in handled ? yield* handled as Handled<Type> : handled;
}

function* say(caller: Caller, command: Command<"say">): Handled<"say"> {
  const { context: { system }, player, room } = caller;
  const { id: speaker, name: from } = player.identity!;
  const said = yield* spoken(caller, command.text);
  if (isRefusal(said)) return said;
  if (room.address) return yield* room.ask({ type: "say", ...said });
  const message = { type: "hear", speaker, chat: { type: "chat", from, ...said } } as const;
  return (yield* wait(call(system, LOBBY, { type: "broadcast", message }))) ?? {};
}

function* tell(caller: Caller, command: Command<"tell">): Handled<"tell"> {
  const meant = command.unquoted ? yield* withWholeName(caller, command) : command;
  if (isRefusal(meant)) return meant;
  const said = yield* spoken(caller, meant.text);
  return isRefusal(said) ? said : yield* caller.player.ask({ ...meant, ...said });
}

/** Finds where the name ends, by trying each run of first words that is short enough for one. */
function* withWholeName(
  { context, services }: Caller,
  command: Command<"tell">,
): Task<Command<"tell"> | Refusal> {
  const line = `${command.name} ${command.text}`;
  const fits: Command<"tell">[] = [];
  for (const { index } of line.matchAll(/(?<=\S)(?:\s|$)/g)) {
    const name = line.slice(0, index);
    if ([...name.normalize("NFC").replace(/\s+/g, " ")].length > LIMITS.nameLength) break;
    const known = yield* wait(call(context.system, services.players, { type: "find", name }));
    if (known && isRefusal(known)) return known;
    if (known) fits.push({ ...command, name: known.name, text: line.slice(index) });
  }
  if (fits.length === 0) return command;
  const [one, second] = fits;
  // What follows a name may be the rest of a longer one, mistyped or left unfinished.
  const [initial] = nameKey(one.text);
  const other = second?.name ??
    (initial && (yield* wait(services.store.nameBeginning(`${nameKey(one.name)} ${initial}`))));
  return other ? refuse("bad_request", "name_in_doubt", { one: one.name, other }) : one;
}

/** What the player may say of this text. */
function* spoken(caller: Caller, text: string): Task<{ text: string } | Refusal> {
  const { name, id } = caller.player.identity!;
  const who = { name, id, address: caller.wire.remote };
  if (caller.services.sanctions.find("mute", who)) return refuse("muted");
  return (yield* whyNotChat(caller, text)) ?? cleanChat(text);
}
