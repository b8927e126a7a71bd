/**
 * What a player's actor does for each request of its connections. A handler that changes the store
 * then calls `refresh`, which reads the store back and so brings every device up to date.
 */
import { isRefusal, isRefused, type Refusal, refuse } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { nameKey } from "../../protocol/names.ts";
import type { Reply } from "../../protocol/requests.ts";
import { byUrgency } from "../../protocol/room_copy.ts";
import { hasEnded } from "../embedding/session.ts";
import { orElse } from "../failures.ts";
import { askRoom } from "../room/ask.ts";
import type { DescribedSeat } from "../room/messages.ts";
import { sleepingSeat } from "../room/sleep/sleeper.ts";
import { TokenBucket } from "../runtime/mod.ts";
import { changed } from "./changed.ts";
import type { Connected } from "./devices.ts";
import type { PlayerReply, PlayerRequest } from "./messages.ts";
import type { Seats } from "./seats.ts";
import { hashToken, newSecret } from "./sign_in.ts";
import type { Holdings, Recipient } from "./store.ts";
import type { Holder, Tokens } from "./tokens.ts";
import { type WaysIn, waysIn } from "./ways_in.ts";

/** One player's allowance of whispers and challenges. */
const LETTERS_AT_ONCE = 10;
const LETTERS_PER_SECOND = 0.5;

/** A player, as the handlers of its requests see it. */
export interface Self extends Holder {
  readonly seats: Seats;
  readonly tokens: Tokens;
  allowance: TokenBucket | null;
  refresh(): Promise<Holdings>;
  /** Whether a tournament's match waits for the player in the room with this key. */
  isDue(key: string): boolean;
}

type Type = PlayerRequest["type"];
type Handler<Each extends Type> = (
  self: Self,
  request: Extract<PlayerRequest, { type: Each }>,
  asker: Connected,
) => Promise<PlayerReply<Each> | Refusal>;

/** Those that still hold. */
async function blocksOf(self: Self): Promise<Holdings["blocks"]> {
  return (await self.refresh()).blocks.filter(({ gone }) => !gone);
}

const HANDLERS: { readonly [Each in Type]: Handler<Each> } = {
  async maySit(self, { room, for: names = [], rival }, asker) {
    const { seats, devices, services: { store }, identity } = self;
    const key = nameKey(room ?? "");
    const begins = !seats.has(key) && !self.isDue(key);
    if (begins && hasEnded(self.services, identity, self.context.clock.date())) {
      return refuse("session_ended");
    }
    const isFull = (): boolean =>
      !seats.has(key) &&
      seats.all.length + devices.outlooks.filter(({ sitting }) => sitting).length >= LIMITS.seats;
    // Word of a seat that was just given up may be on its way.
    if (isFull()) await self.refresh();
    if (isFull()) return refuse("limit_reached", "many_seats", { limit: LIMITS.seats });
    const reached = rival === undefined ? null : await reach(self, rival);
    if (reached && isRefusal(reached)) return reached;
    const invited = reached
      ? [reached]
      : await Promise.all(names.map((name) => store.recipient(nameKey(name), identity.id)));
    devices.change(asker.address, { outlook: { ...asker.outlook!, sitting: true } });
    return { invited };
  },

  seats: listSeats,

  news: ({ services, identity }, { cursor }) =>
    services.store.news(identity.id, { limit: LIMITS.pageSize, cursor }),

  async read(self, { item }) {
    const marked = await self.services.store.markRead(self.identity.id, [item].flat());
    await self.refresh();
    return marked > 0 ? {} : refuse("bad_request", "no_such_item");
  },

  async tell(self, { name, text }) {
    const { context: { system, clock }, services: { store, players }, identity } = self;
    const to = await reach(self, name);
    if (isRefusal(to)) return to;
    const kept = await whyNotWhisper(self, to);
    // Who hears whom may be the game's secret, so the answer does not tell.
    if (kept) return isRefused(kept, "blocked") ? { name: to.name, away: !to.online } : kept;
    const letter = { type: "whisper", from: identity.name, text } as const;
    // A write that fails may have gone through.
    await store.post({ player: to.id, sender: identity.id, time: clock.date(), letter })
      .finally(() => system.send(players, changed(to.id)));
    return { name: to.name, away: !to.online };
  },

  async decline({ context: { system, self }, identity: { id, name } }, { room }) {
    const refusal = await askRoom(system, room, { type: "decline", by: { id, name } });
    system.send(self, changed(id));
    const absent = refusal && isRefused(refusal, "no_such_room");
    return absent
      ? refuse("no_such_room", "no_invitation", { room: room.slice(0, 40) })
      : refusal ?? {};
  },

  async block(self, { name }) {
    const other = await playerOtherThanSelf(self, name);
    if (isRefusal(other)) return other;
    if ((await blocksOf(self)).filter(({ id }) => id !== other.id).length >= LIMITS.blocks) {
      return refuse("limit_reached", "many_blocks", { limit: LIMITS.blocks });
    }
    await self.services.store.setBlock(self.identity.id, other, true);
    await self.refresh();
    return {};
  },

  async unblock(self, { name }) {
    for (const other of (await self.refresh()).blocks) {
      if (nameKey(other.name) === nameKey(name)) {
        await self.services.store.setBlock(self.identity.id, other, false);
      }
    }
    await self.refresh();
    return {};
  },

  blocks: async (self) => ({ names: (await blocksOf(self)).map(({ name }) => name) }),

  async devices({ services, identity, devices, tokens }, _, asker) {
    await tokens.review();
    const items = (await waysIn(services.store, identity.id)).map((ways) => ({
      device: ways.device,
      label: ways.label ?? undefined,
      signedInAt: ways.signedInAt,
      current: isUsedBy(ways, asker),
      connections: devices.all.filter((one) => isUsedBy(ways, one))
        .map(({ transport, remote }) => ({ transport, address: remote })),
    }));
    return { items };
  },

  async end_devices(self, { device }, asker) {
    const { services: { store }, identity: { id, registered }, devices } = self;
    if (!registered) return refuse("bad_request", "not_registered");
    const all = await waysIn(store, id);
    if (device === undefined) {
      const own = all.find((ways) => isUsedBy(ways, asker));
      const keys = (await store.keysOf(id)).map(({ fingerprint }) => fingerprint);
      const kept = keys.find((key) => key === own?.fingerprint);
      for (const key of keys) if (key !== kept) await store.forgetKey(id, key);
      return renewToken(self, asker, (hash, date) => store.addToken(id, hash, false, date, kept));
    }
    const ended = all.find((ways) => ways.device === device.toLowerCase());
    if (!ended) return refuse("bad_request", "no_such_device");
    if (ended.fingerprint) await store.forgetKey(id, ended.fingerprint);
    else for (const hash of ended.tokenHashes) await store.signOut(id, hash);
    devices.dismiss("signed_out", undefined, (one) => isUsedBy(ended, one));
    return {};
  },

  async setPassword(self, { hash }, asker) {
    const { services: { store }, identity: { id, registered } } = self;
    if (registered && hash !== null) {
      const save = (tokenHash: string, date: number) =>
        store.setPassword(id, hash, { tokenHash, date });
      return renewToken(self, asker, save);
    }
    if (hash === null) {
      // Only the devices that are connected go on as the guest.
      for (const token of await store.tokensOf(id)) {
        const connected = self.devices.all.some(({ tokenHash }) => tokenHash === token.hash);
        if (!connected) await store.signOut(id, token.hash);
      }
    }
    await store.setPassword(id, hash);
    self.identity = { ...self.identity, registered: hash !== null };
    // The account is deleted even if its empty lists cannot be read yet.
    if (hash === null) self.context.system.send(self.context.self, changed(id));
    return {};
  },

  async vouch(self, { app }) {
    const { identity, services: { store }, context: { clock } } = self;
    await store.putAppUser({ ...identity, app }, identity.lang, clock.date());
    self.identity = { ...identity, app };
    return {};
  },

  async ssh_key(self, { fingerprint, remember }, asker) {
    const { services: { store }, identity: { id }, context, devices } = self;
    if (remember) {
      await store.rememberKey(id, fingerprint, asker.tokenHash, context.clock.date());
      return {};
    }
    const ended = (await waysIn(store, id)).find((ways) => ways.fingerprint === fingerprint);
    if (!ended) return {};
    const isEnded = (one: Connected): boolean => isUsedBy(ended, one);
    await store.forgetKey(id, fingerprint);
    if (!isEnded(asker)) {
      devices.dismiss("signed_out", undefined, isEnded);
      return {};
    }
    return renewToken(self, asker, (hash, date) => store.addToken(id, hash, true, date), isEnded);
  },

  stay: ({ tokens }, { stay }, asker) => tokens.setKept(asker.tokenHash, stay).then(() => ({})),

  lang: ({ services, identity }, { lang }) =>
    services.store.setLanguage(identity.id, lang).then(() => ({})),
};

export function answerRequest(
  self: Self,
  request: PlayerRequest,
  asker: Connected,
): Promise<object> {
  return (HANDLERS[request.type] as Handler<Type>)(self, request as never, asker);
}

/** Asks each room that is awake. A page holds as many as a player may have, so there is never a second. */
export async function listSeats(
  { context: { system }, services, identity: { id: player } }: Self,
): Promise<Reply<"seats"> | Refusal> {
  const { seats } = await services.store.holdings(player);
  const found = await Promise.all(
    seats.toReversed().map(({ key, sleeper }) =>
      sleeper
        ? sleepingSeat(sleeper, player, services.uptime.now())
        : askRoom(system, key, { type: "describeSeat", player })
    ),
  );
  const failed = found.find((one) => one && isRefusal(one) && !isRefused(one, "no_such_room"));
  const items = found.filter((one): one is DescribedSeat => !!one && !isRefusal(one))
    .map(({ awaited: _, ...listing }) => listing);
  return failed as Refusal ?? { items: items.sort(byUrgency), next: null };
}

/** Asks each room that either player sits in or watches, unless its game is known to have no `hears`. */
async function whyNotWhisper(
  { context: { system }, services: { catalog, store }, identity, seats, devices }: Self,
  { id: listener, online }: Recipient,
): Promise<Refusal | undefined> {
  const ruled = catalog.withHears;
  if (ruled.length === 0) return undefined;
  // A speaker who has left a match no longer holds its room.
  const theirs = await store.holdings(listener);
  const inView = [
    ...online && theirs.watched !== null ? [{ id: listener, key: nameKey(theirs.watched) }] : [],
    ...devices.outlooks.flatMap(({ room }) => room ? { id: identity.id, key: nameKey(room) } : []),
  ];
  const rooms = new Set([
    ...theirs.seats.filter(({ sleeper }) => !sleeper || ruled.includes(sleeper.game))
      .map(({ key }) => key),
    ...theirs.watched === null ? [] : [nameKey(theirs.watched)],
    ...seats.all.filter(({ listing }) => !listing || ruled.includes(listing.game))
      .map(({ key }) => key),
    ...inView.map(({ key }) => key),
  ]);
  const question = { type: "mayWhisper", speaker: identity.id, listener } as const;
  const answers = await Promise.all([...rooms].map((key) => {
    const watching = inView.filter((one) => one.key === key).map(({ id }) => id);
    return askRoom(system, key, { ...question, watching });
  }));
  return answers.find((one) => one && !isRefused(one, "no_such_room")) ?? undefined;
}

/** Gives one connection a new token, and dismisses the others whose tokens `save` ends. */
async function renewToken(
  { services: { store, randomText }, context, devices, identity, tokens }: Self,
  asker: Connected,
  save: (tokenHash: string, date: number) => Promise<void>,
  isEnded: (other: Connected) => boolean = () => true,
): Promise<{ token: string }> {
  const old = (await store.tokensOf(identity.id)).find(({ hash }) => hash === asker.tokenHash);
  const token = newSecret(randomText);
  const tokenHash = hashToken(token);
  await save(tokenHash, context.clock.date());
  devices.change(asker.address, { tokenHash });
  devices.dismiss("signed_out", undefined, (one) => one.address !== asker.address && isEnded(one));
  // A label is not worth the loss of the new token.
  await store.describeToken(tokenHash, old?.client ?? null, old?.label ?? asker.transport)
    .catch(orElse(undefined));
  if (old?.endsAt) await tokens.setKept(tokenHash, false).catch(orElse(undefined));
  return { token };
}

function isUsedBy({ tokenHashes }: WaysIn, { tokenHash }: Connected): boolean {
  return tokenHashes.includes(tokenHash);
}

async function playerOtherThanSelf(
  { services, identity }: Self,
  name: string,
): Promise<Recipient | Refusal> {
  const other = await services.store.recipient(nameKey(name), identity.id);
  if (!other) return refuse("no_such_player", undefined, { name: name.slice(0, 40) });
  return other.id === identity.id ? refuse("bad_request", "is_yourself") : other;
}

/** The player of this name, if a whisper or a challenge may go to them now. */
async function reach(self: Self, typed: string): Promise<Recipient | Refusal> {
  const to = await playerOtherThanSelf(self, typed);
  if (isRefusal(to)) return to;
  const { name } = to;
  if (!to.expected) return refuse("no_such_player", "guest_gone", { name });
  if (to.blocksSender) return refuse("blocked", undefined, { name });
  if (to.waiting >= LIMITS.letters || !to.online && to.waitingFromSender >= LIMITS.lettersFromOne) {
    return refuse("limit_reached", "many_letters", { name });
  }
  self.allowance ??= new TokenBucket(LETTERS_AT_ONCE, LETTERS_PER_SECOND);
  return self.allowance.take(self.context.clock.now()) ? to : refuse("rate_limited");
}
