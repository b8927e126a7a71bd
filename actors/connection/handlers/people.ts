/** The requests by which one player reaches another, or will not be reached. */
import { isRefusal, type Refusal, refuse } from "../../../protocol/errors.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { cleanChat, cleanName, nameKey } from "../../../protocol/names.ts";
import type { Command, Reply } from "../../../protocol/requests.ts";
import { LOBBY } from "../../lobby/messages.ts";
import type { Letter, Recipient } from "../../player/inbox_store.ts";
import { roomAddress } from "../../room/messages.ts";
import { call, type Task, wait } from "../../runtime/mod.ts";
import type { Caller, Handled } from "../caller.ts";
import { create } from "./rooms.ts";

export function* tell(caller: Caller, command: Command<"tell">): Handled<"tell"> {
  const { services: { sanctions }, context: { clock }, wire, player } = caller;
  const { name: from } = player.identity!;
  const cleaned = cleanChat(command.text);
  if (isRefusal(cleaned)) return cleaned;
  if (sanctions.find("mute", { name: from, address: wire.remote }, clock.date())) {
    return refuse("muted");
  }
  const to = yield* reach(caller, command.name);
  if (isRefusal(to)) return to;
  yield* post(caller, to.id, { type: "whisper", from, ...cleaned });
  return { name: to.name, away: !to.online };
}

export function* challenge(caller: Caller, command: Command<"challenge">): Handled<"challenge"> {
  const { name: from } = caller.player.identity!;
  const to = yield* reach(caller, command.name);
  if (isRefusal(to)) return to;
  const terms = { type: "create" as const, private: true, keep: true, for: [to.name] };
  const seated = yield* create(caller, { ...command, ...terms });
  if (isRefusal(seated)) return seated;
  const { id: game } = caller.services.catalog.find(command.game)!;
  try {
    yield* post(caller, to.id, { type: "invitation", from, room: seated.room, game });
  } catch (error) {
    // Nobody would ever come.
    yield* caller.room.ask({ type: "leave" });
    caller.wire.show(caller.wire.notice("room_closed", { room: seated.room }));
    throw error;
  }
  return { ...seated, name: to.name, away: !to.online };
}

export function* decline(caller: Caller, { room }: Command<"decline">): Handled<"decline"> {
  const { id, name: from } = caller.player.identity!;
  const invitation = yield* wait(caller.services.store.takeInvitation(id, nameKey(room)));
  if (!invitation) return refuse("no_such_room", "no_invitation", { room: room.slice(0, 40) });
  yield* post(caller, invitation.sender, { type: "declined", from });
  // A room that this does not reach closes by itself in time.
  yield* wait(call(caller.context.system, roomAddress(room), { type: "decline" }).catch(() => {}));
  return {};
}

export function* block(caller: Caller, { name }: Command<"block">): Handled<"block"> {
  const other = yield* playerOtherThanSelf(caller, name);
  return isRefusal(other)
    ? other
    : (yield* caller.player.change({ type: "setBlock", name: other.name, blocked: true })) ?? {};
}

export function* unblock({ player }: Caller, { name }: Command<"unblock">): Handled<"unblock"> {
  const cleaned = cleanName(name);
  return isRefusal(cleaned)
    ? cleaned
    : (yield* player.change({ type: "setBlock", ...cleaned, blocked: false })) ?? {};
}

export function* blocks({ services, player }: Caller): Handled<"blocks"> {
  return { names: yield* wait(services.store.blocks(player.identity!.id)) };
}

export function* recent_chat({ room, player }: Caller): Handled<"recent_chat"> {
  if (!room.address) return refuse("not_in_room");
  const outcome = (yield* room.ask({ type: "recent_chat" })) as Reply<"recent_chat"> | Refusal;
  return isRefusal(outcome)
    ? outcome
    : { lines: outcome.lines.filter(({ from }) => player.hears(from)) };
}

function* playerOtherThanSelf(caller: Caller, name: string): Task<Recipient | Refusal> {
  const self = caller.player.identity!;
  const other = yield* wait(caller.services.store.recipient(nameKey(name), self));
  if (!other) return refuse("no_such_player", undefined, { name: name.slice(0, 40) });
  return other.id === self.id ? refuse("bad_request", "is_yourself") : other;
}

/** The player of this name, if a letter may go to them now. */
function* reach(caller: Caller, typed: string): Task<Recipient | Refusal> {
  const to = yield* playerOtherThanSelf(caller, typed);
  if (isRefusal(to)) return to;
  const { name } = to;
  if (!to.expected) return refuse("no_such_player", "guest_gone", { name });
  if (to.blocksSender) return refuse("blocked", undefined, { name });
  if (to.waiting >= LIMITS.letters || to.waitingFromSender >= LIMITS.lettersFromOne) {
    return refuse("limit_reached", "many_letters", { name });
  }
  return (yield* caller.player.change({ type: "mayWrite" })) ?? to;
}

function* post({ context, services, player }: Caller, to: string, letter: Letter): Task {
  yield* wait(services.store.addLetter(to, player.identity!.id, letter));
  context.system.send(LOBBY, { type: "posted", players: [to] });
}
