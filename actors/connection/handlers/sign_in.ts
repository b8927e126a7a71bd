/** What every way of signing in ends with. */
import { createHash } from "node:crypto";
import { isRefusal, type Refusal, refuse } from "../../../protocol/errors.ts";
import { nameKey } from "../../../protocol/names.ts";
import type { Command } from "../../../protocol/requests.ts";
import type { Proof } from "../../player/messages.ts";
import { derivedText } from "../../random_text.ts";
import { type Task, wait } from "../../runtime/mod.ts";
import type { Caller, Handled } from "../caller.ts";
import type { ProvenKey } from "../codec.ts";
import { outOfReach } from "../room_link.ts";

/** 80 bits: short enough to type, too long to guess, and so safe behind a fast hash. */
export const TOKEN_LENGTH = 16;

export function* signIn(
  caller: Caller,
  id: string,
  token: string,
  proof: Proof,
  { lang, views, share = false, back, room: wanted = "" }: Partial<Omit<Command<"resume">, "type">>,
): Handled<"resume"> {
  const { wire, player, room } = caller;
  const { accountsOnly, store } = caller.services;
  // A guest may have a token from before the server was closed to guests.
  if (accountsOnly && proof.type === "token" && !(yield* wait(store.isAccount(id)))) {
    return refuse("accounts_only");
  }
  const signedIn = yield* player.signIn(id, hashToken(token), {
    proof,
    share,
    preferences: { lang, views },
  });
  if (isRefusal(signedIn)) return signedIn;
  const { identity: { name, registered }, seats, watched } = signedIn;
  wire.language = signedIn.identity.lang;
  wire.cancelTimer("naming");
  const place = back === "watch" && wanted !== ""
    ? wanted
    : yield* seatToReturnTo(caller, seats, { back, room: wanted, share });
  const type = back === "watch" ? "watch" : "attach";
  const welcome = place ? yield* room.enter(place, { type, as: player.attendee }) : null;
  player.arrived();
  const banned = whyBanned(caller, name);
  // At once, so that no command that waits behind this one runs under a banned name.
  if (banned) caller.end(true, wire.error(banned));
  // An `ok` with no room would say that the seat is gone. The client can ask again.
  if (banned || welcome && outOfReach(welcome)) return banned ?? welcome as Refusal;
  const where = welcome && !isRefusal(welcome)
    ? { room: welcome.room, seat: welcome.seat ?? undefined, n: welcome.n }
    : { watched: watched ?? undefined };
  return { name, token, registered, ...where };
}

function* seatToReturnTo(
  { services: { store } }: Caller,
  seats: readonly string[],
  { back, room = "", share }: Pick<Command<"resume">, "back" | "room" | "share">,
): Task<string | undefined> {
  if (back === "seat") return seats.find((key) => key === nameKey(room));
  if (back !== undefined) return undefined;
  if (!share || seats.length === 1) return seats[0];
  // Among several slow games the choice is the player's, but a quick match does not wait.
  for (const key of seats) if (!(yield* wait(store.sleeper(key)))) return key;
}

/** Gives this connection a new token, and ends all others of its account. */
export function* renewToken({ services, player }: Caller): Handled<"end_devices"> {
  const token = services.randomText(TOKEN_LENGTH);
  return (yield* player.renewToken(hashToken(token))) ?? { token };
}

/** Takes on the request's language, unless the connection may not become someone else now. */
export function prepareReturn(
  { room, player, wire }: Caller,
  { lang }: Pick<Command<"resume">, "lang">,
): Refusal | null {
  if (room.name !== null) return refuse("already_in_room", undefined, { room: room.name });
  if (player.throttled) return refuse("rate_limited", "many_failures");
  wire.language = lang ?? wire.language;
  return null;
}

export function whyBanned({ services, context, wire }: Caller, name: string): Refusal | null {
  const ban = services.sanctions.find("ban", { name, address: wire.remote }, context.clock.date());
  return ban ? refuse("banned", undefined, { reason: ban.reason }) : null;
}

export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("base64url");
}

/** A key is one device however often it connects, so its token is the same each time. */
export function tokenOfKey({ fingerprint, secret }: ProvenKey, player: string, since = 0): string {
  return derivedText(`${secret} ${fingerprint} ${player} ${since}`, TOKEN_LENGTH);
}
