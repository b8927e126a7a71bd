// deno-lint-ignore-file no-explicit-any
/** Whenever nothing is under way, all that a client knows must be so. */
import assert from "node:assert/strict";
import { listSeats } from "../../../actors/player/requests.ts";
import { hostSeat } from "../../../actors/room/decide/seating.ts";
import { roomAddress } from "../../../actors/room/messages.ts";
import { isHosted, latecomers, roleOf } from "../../../actors/room/stored/standing.ts";
import { seatOf, statusOf, taken } from "../../../actors/room/stored/state.ts";
import { keyOfSeat, numberFor, seqFor } from "../../../actors/room/stored/unseen.ts";
import { call } from "../../../actors/runtime/call.ts";
import { entriesOf } from "../../../actors/tournament/entrants.ts";
import { tournamentOf } from "../../../actors/tournament/state.ts";
import { isOnTurn } from "../../../games/contract/game.ts";
import { eventsFor } from "../../../games/engine/match.ts";
import { roomNow, seatsNow } from "../../../protocol/known.ts";
import { FIRST_RATING } from "../../../protocol/limits.ts";
import { nameKey } from "../../../protocol/names.ts";
import type { TestParlor } from "../parlor.ts";
import type { SimClient } from "./client.ts";
import type { FlakyStore } from "./flaky_store.ts";
import { isChallenging } from "./ledger.ts";
import { subjectOf } from "./mail.ts";

/** A clock is read when its entry is made, and told after the commit, or again if that was slower. */
const SLACK_MS = 1000;

/** Gives the facts that there was something to check of. */
export async function checkAtRest(client: SimClient, parlor: TestParlor, store: FlakyStore) {
  const checked = {
    ...await checkRoom(client, parlor),
    ...await checkRatings(client, store),
    ...await checkSeats(client, parlor),
    ...await checkPlayer(client, store),
    ...await checkEntries(client, store),
  };
  return Object.entries(checked).flatMap(([fact, there]) => there ? fact : []);
}

function same({ name }: SimClient, fact: string, shown: unknown, truth: unknown) {
  const [a, b] = [shown, truth].map((value) => JSON.parse(JSON.stringify(value ?? null)));
  const both = `${JSON.stringify(a)}, and not ${JSON.stringify(b)}`;
  assert.deepEqual(a, b, `${name} is wrong about the ${fact}: ${both}`);
}

function sameClocks(client: SimClient, shown: any, truth: any) {
  const [a, b] = [shown, truth].map((
    { turnMsLeft, holdMsLeft, banksMs = [] },
  ) => [turnMsLeft, holdMsLeft, ...banksMs]);
  const near = a.map((ms, at) => Math.abs(ms - b[at]) <= SLACK_MS ? b[at] : ms);
  same(client, `clocks of ${truth.room}`, [near, !!shown.paused], [b, !!truth.paused]);
}

async function checkRoom(client: SimClient, parlor: TestParlor) {
  const { known, ledger, player } = client;
  const shown = roomNow(known, parlor.clock.now());
  if (!shown) return {};
  const { states, steps, takebacks, chat, closed } = ledger.books.get(shown.room)!;
  const room = states.at(-1)!;
  assert.ok(!closed, `${client.name} is still in ${shown.room}, which has closed`);
  assert.equal(shown.seq, seqFor(room, shown.seat), `${client.name} has fallen behind`);
  same(client, "status", shown.status, statusOf(room));
  same(client, "seat", shown.seat, seatOf(room, player!));
  const ownTurn = isOnTurn(room.match?.turn, shown.seat) ? shown.seat : null;
  same(client, "turn", shown.turn, shown.secretTurn ? ownTurn : room.match?.turn);
  same(client, "host", shown.host, hostSeat(room));
  same(client, "screen", [!!shown.screen, shown.role, shown.next ?? []], [
    isHosted(room),
    roleOf(room, player),
    latecomers(room).map(({ name }) => name),
  ]);
  const { state }: any = await parlor.run(
    call(parlor.system, roomAddress(shown.room), { type: "inspect", as: "revealer" }),
  );
  // Only an operator sees the app's ids.
  const players = state.players.map(({ user: _, ...one }: any) => one);
  same(client, "players", shown.players.map(({ holdMsLeft: _, ...one }) => one), players);
  const own: any = shown.secretTurn &&
    await parlor.run(
      call(parlor.system, roomAddress(shown.room), { type: "describeSeat", player }),
    );
  sameClocks(client, shown, shown.secretTurn ? { ...state, turnMsLeft: own?.turnMsLeft } : state);
  if (!ledger.mail.blockers.has(player!)) {
    const key = keyOfSeat(room, shown.seat);
    const lines = chat.map(({ from, text, line, heard }) => ({
      from,
      text,
      line: heard ? numberFor(heard, key) : line,
    }));
    same(client, "chat", known.chat, lines.filter(({ line }) => line > 0));
  }
  same(client, "abortable", shown.abortable, state.abortable);
  const moves = steps.map((step, seq) => ({
    seq: seqFor(states[seq], shown.seat),
    events: step
      ? eventsFor(step, seq >= (room.seats[shown.seat!]?.since ?? 0) ? shown.seat : null)
      : [],
    takenBack: takebacks.get(seq),
  })).filter(({ events, takenBack }, seq) =>
    room.header && seq >= room.header.beganSeq && (events.length > 0 || takenBack)
  );
  // The faulty game cannot always be played again.
  if (room.header && (known.moves || shown.game !== "nim")) {
    // A lean update, on this connection or an earlier one, may have joined several moves into one.
    const seqs = known.moves?.items.map(({ seq }) => seq) ?? [];
    const told = Map.groupBy(moves, ({ seq }) => seqs.find((end) => end >= seq));
    const items = [...told].map(([seq, all]) => ({
      seq,
      events: all.flatMap((one) => one.events),
      takenBack: all[0].takenBack,
    }));
    same(client, "moves", known.moves, { items: ledger.mergedUpdates ? items : moves, gap: null });
  }
  const { turn, host, turnMsLeft } = shown;
  return {
    secrets: room.unseen,
    turn: turn !== undefined,
    host,
    clocks: turnMsLeft,
    chat: chat[0],
    moves: moves[0],
  };
}

/** The store's against the finished matches, and a seat's against the store's. */
async function checkRatings(client: SimClient, { real: store }: FlakyStore) {
  const { known: { room, identity }, ledger, player } = client;
  const stored = await store.ratings(player!);
  const byGame = Object.fromEntries(stored.map(({ game, rating }) => [game, rating]));
  const earned = Object.entries(ledger.skills.get(player!) ?? {});
  same(client, "ratings", byGame, Object.fromEntries(earned.map(([g, s]) => [g, s.rating])));
  const shown = room?.players.find(({ seat }) => seat === room.seat)?.rating;
  if (shown === undefined || room!.status === "over" || !identity!.registered) return {};
  same(client, "rating", shown, byGame[room!.game] ?? FIRST_RATING);
  return { rating: shown !== FIRST_RATING };
}

async function checkSeats(client: SimClient, parlor: TestParlor) {
  const { known, ledger, player } = client;
  const byRoom = (a: any, b: any) => a.room.localeCompare(b.room);
  const shown = seatsNow(known, parlor.clock.now()).sort(byRoom);
  const truth = [...ledger.books].flatMap(([name, { states, closed }]) => {
    const room = states.at(-1)!;
    const [seat, status] = [seatOf(room, player!), statusOf(room)];
    if (closed || seat === null && !roleOf(room, player) || name === known.room?.room) return [];
    const others = taken(room).filter((one) => one.seat !== seat && !(room.spec.dropIn && one.left))
      .map(({ member }) => member.name);
    const yourTurn = status === "playing" && isOnTurn(room.match!.turn, seat);
    const fixture = room.spec.fixture?.title;
    return {
      room: name,
      game: room.spec.game,
      status,
      yourTurn,
      ...room.spec.slow && { slow: true },
      others,
      ...fixture && { fixture },
    };
  });
  const timeless = shown.map(({ turnMsLeft: _, holdMsLeft: ___, paused: __, ...seat }) => seat);
  same(client, "seats", timeless, truth.sort(byRoom));
  if (shown.length === 0) return {};
  const { system, core: { services } } = parlor;
  const { items }: any = await parlor.run(
    listSeats({ context: { system }, services, identity: { id: player } } as any),
  );
  for (const seat of shown) {
    sameClocks(client, seat, items.find(({ room }: any) => room === seat.room));
  }
  return { seats: true };
}

async function checkPlayer(client: SimClient, { real: store }: FlakyStore) {
  const { known: { identity, news }, ledger, player } = client;
  const owner = await store.findIdentity(nameKey(identity!.name));
  same(client, "account", [player, identity!.registered], [owner?.id, !!owner?.passwordHash]);
  const unread = news.filter(({ read }) => !read);
  const stored = (await store.holdings(player!)).unread;
  same(client, "news", unread.map(({ item }) => item), stored.map(({ item }) => item));
  const subjects = unread.map(subjectOf);
  const lost = ledger.mail.owedTo(player!).filter((subject) => !subjects.includes(subject));
  assert.deepEqual(lost, [], `${client.name} has lost news: ${lost}`);
  for (const one of unread) {
    const book = one.type === "invitation" && ledger.books.get(one.room);
    const stale = book && (book.closed || !isChallenging(book.states.at(-1)!));
    assert.ok(!stale, `${client.name} has an invitation that stands no longer`);
  }
  return { account: identity!.registered, ...Object.fromEntries(unread.map((n) => [n.type, 1])) };
}

/** Against the tournament's journal, and not the entries that are stored beside it. */
async function checkEntries(client: SimClient, { real: store }: FlakyStore) {
  const [{ id }] = await store.tournaments();
  const { spec, commits } = (await store.tournament(id))!;
  const truth = entriesOf(tournamentOf(spec, commits.flat())).get(client.player!);
  same(client, "tournament", client.known.entries, truth ? [truth] : []);
  return { entry: truth };
}
