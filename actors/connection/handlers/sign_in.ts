/**
 * The requests that tell a connection who it is. Each makes a `Proof`, and all end in `signIn`: the
 * player's actor takes the connection in, and the connection then goes back to its room.
 */
import { isRefusal, isRefused, type Refusal, refuse } from "../../../protocol/errors.ts";
import { cleanName, nameKey } from "../../../protocol/names.ts";
import type { Command } from "../../../protocol/requests.ts";
import { appUserOf } from "../../embedding/app_users.ts";
import type { Proof } from "../../player/messages.ts";
import type { Holdings } from "../../player/store.ts";
import { askRoom } from "../../room/ask.ts";
import type { DescribedSeat } from "../../room/messages.ts";
import { type Task, wait } from "../../runtime/mod.ts";
import { passesForBot } from "../bot_look_alikes.ts";
import type { Caller, Handled } from "../caller.ts";
import { outOfReach } from "../room_link.ts";
import { checkPassword, miss } from "./accounts.ts";
import { whyNotName } from "./secrets.ts";

/** A room that is out of reach holds a sign-in up for no longer than this. */
const ASK_SEAT_MS = 2000;

export function* hello(caller: Caller, command: Command<"hello">): Handled<"hello"> {
  const { player: { identity }, services, wire } = caller;
  if (services.accountsOnly) return refuse("accounts_only");
  if (identity) return refuse("bad_request", "already_named", { name: identity.name });
  wire.language = command.lang ?? wire.language;
  if (services.authenticate) return refuse("bad_credentials", "app_users_only");
  const secret = yield* whyNotName(caller, command.name, command.tried ?? caller.player.tried);
  if (secret) return secret;
  const cleaned = cleanName(command.name);
  if (isRefusal(cleaned)) return cleaned;
  const { name } = cleaned;
  if (passesForBot(name)) return refuse("bad_request", "name_of_bot", { name });
  const proof = { type: "guest", name, key: wire.key } as const;
  const outcome = whyBanned(caller, name) ??
    (yield* signIn(caller, proof, { ...command, lang: wire.language }));
  return isRefusal(outcome) ? outcome : { name, token: outcome.token };
}

export function* resume(caller: Caller, command: Command<"resume">): Handled<"resume"> {
  const token = command.token.normalize("NFKC").trim().toLowerCase();
  const outcome = prepareReturn(caller, command) ??
    (yield* signIn(caller, { type: "token", token }, command));
  // A session that has ended is no guess at a token.
  if (!isRefused(outcome, "bad_credentials") || (outcome as Refusal).why === "session_ended") {
    return outcome;
  }
  caller.player.noteFailure();
  yield* miss(caller, "token");
  return outcome;
}

export function* login(caller: Caller, command: Command<"login">): Handled<"login"> {
  if (caller.services.authenticate) return refuse("bad_credentials", "app_users_only");
  caller.player.tried = command.name;
  const account = prepareReturn(caller, command) ??
    (yield* checkPassword(caller, command.name, command.password));
  if (isRefused(account, "bad_credentials")) caller.player.noteFailure();
  if (isRefusal(account)) return account;
  return whyBanned(caller, command.name) ??
    (yield* signIn(caller, { type: "password", id: account.id }, command));
}

export function* ssh_login(caller: Caller, { name }: Command<"ssh_login">): Handled<"ssh_login"> {
  return prepareReturn(caller, {}) ?? whyBanned(caller, name) ??
    (yield* signIn(caller, { type: "key", name, key: caller.wire.key }, { share: true }));
}

/** Signs in as a user of the app that Parlor is part of. */
export function* authenticate(
  caller: Caller,
  command: Command<"authenticate">,
): Handled<"authenticate"> {
  const user = prepareReturn(caller, command) ?? (yield* askApp(caller, command.token));
  if (isRefusal(user)) return user;
  return whyBanned(caller, user.name, user.id) ??
    (yield* signIn(caller, { type: "app", ...user }, command));
}

export function* reauthenticate(
  caller: Caller,
  { token }: Command<"reauthenticate">,
): Handled<"reauthenticate"> {
  const { player } = caller;
  if (player.throttled) return refuse("rate_limited", "many_failures");
  const user = yield* askApp(caller, token);
  if (isRefusal(user)) return user;
  if (user.id !== player.identity!.id) return refuse("bad_credentials", "app_other_user");
  return yield* player.ask({ type: "vouch", app: user.app });
}

function* askApp(
  { services, context, wire, player }: Caller,
  token: string,
): ReturnType<typeof appUserOf> {
  const user = yield* appUserOf(services, token, wire.remote, context.clock);
  if (isRefused(user, "bad_credentials")) player.noteFailure();
  return user;
}

type Wishes = Omit<Command<"resume">, "type" | "token">;

function* signIn(caller: Caller, proof: Proof, wishes: Wishes): Handled<"resume"> {
  const { wire, player, room } = caller;
  // Sign-ins with one SSH key are one device, even before the key is remembered.
  const ofKey = wire.key && { id: wire.key.fingerprint, label: wire.transport };
  const { lang, views, share = false, device: client = ofKey, back } = wishes;
  const signedIn = yield* player.signIn({ proof, share, client, preferences: { lang, views } });
  if (isRefusal(signedIn)) return signedIn;
  const { identity: { name, registered }, holdings: { seats, watched }, token } = signedIn;
  wire.language = signedIn.identity.lang;
  player.lean = wishes.lean ?? false;
  wire.cancelTimer("naming");
  const place = yield* roomToReturnTo(caller, signedIn.identity.id, seats, wishes);
  const type = back === "watch" ? "watch" : "attach";
  const welcome = place ? yield* room.enter(place, { type, as: player.attendee }) : null;
  const banned = whyBanned(caller, name, signedIn.identity.id);
  // At once, so that no command that waits behind this one runs under a banned name.
  if (banned) caller.end(true, wire.error(banned));
  // An `ok` with no room would say that the seat is gone. The client can ask again.
  const refusal = banned ?? (welcome && outOfReach(welcome) ? welcome as Refusal : null);
  player.finishSignIn();
  if (refusal) return refusal;
  const where = welcome && !isRefusal(welcome)
    ? { room: welcome.room, seat: welcome.seat ?? undefined, n: welcome.n }
    : { watched: watched ?? undefined };
  return { name, token, registered, ...where };
}

function* roomToReturnTo(
  caller: Caller,
  player: string,
  seats: Holdings["seats"],
  { back, room = "", share }: Wishes,
): Task<string | undefined> {
  if (back === "watch") return room;
  if (back === "seat") return seats.find(({ key }) => key === nameKey(room))?.key;
  if (back === "lobby") return undefined;
  if (seats.length <= 1) return seats.at(0)?.key;
  const awake = seats.filter(({ sleeper }) => !sleeper);
  // Else the newest. A further device passes over those that sleep, among which its user will choose.
  return (yield* lastQuickMatch(caller, player, awake)) ?? (share ? awake : seats).at(-1)?.key;
}

/** The running quick match that the player was in last, whose seat would lapse while they were elsewhere. */
function* lastQuickMatch(
  { context: { system } }: Caller,
  player: string,
  seats: Holdings["seats"],
): Task<string | undefined> {
  const listings = yield* wait(Promise.all(
    seats.map(({ key }) => askRoom(system, key, { type: "describeSeat", player }, ASK_SEAT_MS)),
  ));
  const running = listings.filter((one): one is DescribedSeat =>
    !!one && !isRefusal(one) && one.status === "playing" && !one.slow
  );
  // No hold runs while a restart pauses a match, which then waits only for those who were in it.
  const heldMs = ({ holdMsLeft, paused, awaited }: DescribedSeat): number =>
    holdMsLeft ?? (paused && !awaited ? 0 : Number.MAX_SAFE_INTEGER);
  return running.sort((a, b) => heldMs(a) - heldMs(b)).at(-1)?.room;
}

/** Takes on the request's language, unless the connection may not become someone else now. */
function prepareReturn({ room, player, wire }: Caller, { lang }: Wishes): Refusal | null {
  if (room.name !== null) return refuse("already_in_room");
  if (player.throttled) return refuse("rate_limited", "many_failures");
  wire.language = lang ?? wire.language;
  return null;
}

function whyBanned({ services, wire }: Caller, name: string, id?: string): Refusal | null {
  const ban = services.sanctions.find("ban", { name, id, address: wire.remote });
  return ban ? refuse("banned", undefined, { reason: ban.reason }) : null;
}
