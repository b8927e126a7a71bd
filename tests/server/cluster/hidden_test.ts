// deno-lint-ignore-file no-explicit-any
/** A party with hidden roles around a shared screen, whose room moves in the middle of a night. */
import assert from "node:assert/strict";
import { scratchNats } from "../../../server/cluster/scratch_servers.ts";
import type { JsonClient } from "../../support/json_client.ts";
import { liveServer, ROOT, runParlor, scratchFolder } from "../../support/live.ts";
import longNight, { SPIES } from "./long_night.ts";
import { eventually, testPostgres, withServers } from "./servers.ts";
import { testCluster, type TestNode } from "./test_cluster.ts";

type Server = Pick<TestNode, "player" | "connect">;

interface Guest {
  readonly name: string;
  server: Server;
  client: JsonClient;
  /** Every connection that the guest has had. */
  readonly clients: JsonClient[];
}

const room = "party";

/** A screen's host on the first server, five players, one who is kicked and one who comes late. */
async function gather(servers: Server[]) {
  const guests: Guest[] = [];
  for (const name of ["TV", "p0", "p1", "p2", "p3", "p4", "Late", "Pest"]) {
    const server = servers[guests.length % servers.length];
    const client = await server.player(name);
    guests.push({ name, server, client, clients: [client] });
  }
  const [tv, late, pest] = [guests[0], guests[6], guests[7]];
  const [players, present] = [guests.slice(1, 6), guests.slice(0, 7)];
  await tv.client.ok("create", { game: "masks", room, screen: true });
  await pest.client.ok("join", { room });
  await tv.client.ok("kick", { seat: 0 });
  for (const { client } of players) await client.ok("join", { room });
  await tv.client.ok("start");
  assert.equal((await late.client.ok("join", { room, wait: true })).seat, null);
  return { guests, present, players, tv, late, pest, scenes: 0 };
}

type Party = Awaited<ReturnType<typeof gather>>;

function isSpy({ players }: Party, guest: Guest) {
  return SPIES.includes(players.indexOf(guest));
}

function numbered(lines: any[]) {
  return lines.map(({ line, text }) => `${line} ${text}`);
}

/** The chat of the scenes so far, as this guest may know it. */
function chatOf(party: Party, guest: Guest) {
  const heard = isSpy(party, guest) ? ["secret", "open"] : ["open"];
  return [...Array(party.scenes).keys()].flatMap((scene) => heard.map((one) => `${one} ${scene}`))
    .map((text, at) => `${at + 1} ${text}`);
}

/** The next spy peeks, talks and whispers, and then a player who is not on turn talks and waves. */
async function playScene(party: Party) {
  const { present, players, tv, late } = party;
  const scene = party.scenes++;
  const [spy, fellow, plain] = [players[scene], players[(scene + 1) % SPIES.length], players[3]];
  await spy.client.act({ does: "peek" }, 1);
  await spy.client.ok("say", { text: `secret ${scene}` });
  for (const { name } of [plain, tv, late, fellow]) {
    await spy.client.ok("tell", { name, text: `secret whisper ${scene}` });
  }
  await plain.client.ok("tell", { name: spy.name, text: `open whisper ${scene}` });
  await plain.client.refused("not_your_turn", "act", { action: { does: "peek" } });
  await plain.client.ok("say", { text: `open ${scene}` });
  await plain.client.act({ does: "wave" });

  for (const [{ client }, text] of [[fellow, "secret"], [spy, "open"]] as const) {
    await client.until(() =>
      client.all("whisper").some((one) => one.text === `${text} whisper ${scene}`)
    );
  }
  const seqs = [];
  for (const guest of present) {
    const { client } = guest;
    const wave = () => client.all("update").find(({ view }) => view?.waves === party.scenes);
    seqs.push((await client.until(wave)).seq);
    const pushed = guest.clients.flatMap((one) => one.all("chat"));
    assert.deepEqual(numbered(pushed), chatOf(party, guest));
  }
  // Only those who have peeked are ahead of the screen, each by their own move.
  const peeked = players.slice(0, party.scenes);
  assert.deepEqual(seqs, present.map((guest) => seqs[0] + Number(peeked.includes(guest))));
  await assertSecretsKept(party);
}

async function assertSecretsKept(party: Party) {
  for (const guest of party.guests) {
    // Whispers are stored before their sender is answered, so none can be still on its way.
    await guest.client.ok("news");
    if (guest !== party.pest) await guest.client.ok("moves");
    const messages = guest.clients.flatMap(({ messages }) => messages);
    if (!isSpy(party, guest)) assert.doesNotMatch(JSON.stringify(messages), /secret \w|"spies"/);
    let last = NaN;
    for (const message of messages) {
      if (message.type !== "state" && message.type !== "update") continue;
      const { seq, turn, turns } = message.state ?? message;
      if (message.type === "update") assert.equal(seq, last + 1, `${guest.name}'s seq has a gap`);
      else assert.ok(!(seq < last), `${guest.name}'s seq went back`);
      last = seq;
      assert.deepEqual(
        [turn ?? [], turns ?? []].flat().filter((seat) => party.players[seat] !== guest),
        [],
      );
    }
  }
}

/** The guests of a server that has gone come back through the others. */
async function reconnect({ guests }: Party, gone: Server, others: Server[]) {
  for (const [at, guest] of guests.filter(({ server }) => server === gone).entries()) {
    const { token } = guest.client;
    guest.server = others[at % others.length];
    guest.clients.push(guest.client = await guest.server.connect());
    await eventually(async () =>
      (await guest.client.request({ type: "resume", token })).type === "ok"
    );
    guest.client.token = token;
  }
}

/** Waits until all are back in the room, and checks that it is as they left it. */
async function assertCarried(party: Party) {
  const { present, players, tv, late, pest, scenes } = party;
  for (const guest of present) {
    const { client } = guest;
    const state = await eventually(async () => {
      const { state } = await client.request({ type: "look" });
      return state && !state.paused && state.players.every((one: any) => one.connected) && state;
    });
    const seat = players.indexOf(guest);
    assert.deepEqual(
      [state.role, state.next, state.view.spy, state.turn],
      [
        guest === tv ? "host" : guest === late ? "next" : undefined,
        ["Late"],
        isSpy(party, guest),
        isSpy(party, guest) && seat >= scenes ? seat : undefined,
      ],
    );
    assert.deepEqual(numbered((await client.ok("recent_chat")).lines), chatOf(party, guest));
  }
  // The first spy is no longer on turn, so only the stored receipt can accept this.
  await players[0].client.act({ does: "peek" }, 1);
  for (const type of ["join", "watch"]) {
    const { message } = await pest.client.refused("room_full", type, { room, wait: true });
    assert.match(message, /in \d+ min/);
  }
}

async function playAgain({ players: [first, ...rest], tv, late }: Party) {
  await first.client.ok("leave");
  for (const { client } of rest) await client.ok("resign");
  await tv.client.until(() => tv.client.state.status === "over");
  await tv.client.ok("rematch");
  await tv.client.ok("start");
  const { client } = late;
  await client.until(() => client.state.seat !== null && client.state.status === "playing");
  const names = client.state.players.map(({ name }: any) => name);
  assert.deepEqual(names.sort(), ["Late", "p1", "p2", "p3", "p4"]);
}

/** Whatever it is answered while the room is on its way, a spy's whisper reaches no bystander. */
async function whisperMeanwhile({ players }: Party, spy: number) {
  for (const name of ["Late", "TV", "p4"]) {
    await players[spy].client.request({ type: "tell", name, text: "secret meanwhile" });
  }
}

withServers.test("a night's secrets and its screen outlast a drained node and a killed one", async () => {
  const flags = ["--game", `${ROOT}tests/server/cluster/long_night.ts`];
  await using cluster = await testCluster(3, { flags });
  const party = await gather(cluster.nodes);
  await playScene(party);

  const drained = await cluster.ownerOf(room);
  assert.equal((await drained.admin("/api/v1/drain", "POST", { node: drained.id })).status, 200);
  await whisperMeanwhile(party, 1);
  await eventually(async () => await cluster.ownerOf(room) !== drained);
  await assertCarried(party);
  await playScene(party);

  const killed = await cluster.ownerOf(room);
  cluster.remove(killed);
  await killed.kill("SIGKILL");
  await cluster.ownerOf(room);
  await reconnect(party, killed, cluster.nodes);
  await whisperMeanwhile(party, 2);
  await assertCarried(party);
  await playScene(party);

  await playAgain(party);
  assert.doesNotMatch(cluster.logs(), /The actor \S+ failed|Uncaught/);
});

withServers.test("migrate carries a night's secrets and its screen to PostgreSQL", async () => {
  await using nats = await scratchNats();
  await using db = await testPostgres();
  using folder = scratchFolder();
  const options = { games: [longNight], webPort: "off" } as const;
  await using single = await liveServer({ ...options, data: folder.path });
  const party = await gather([single]);
  await playScene(party);

  await single.stop();
  const { code, stderr } = await runParlor([
    "migrate",
    "--data",
    folder.path,
    "--database",
    db.url,
  ]);
  assert.equal(code, 0, stderr);
  await using node = await liveServer({ ...options, database: db.url, nats: nats.url });
  await reconnect(party, single, [node]);
  await assertCarried(party);
  await playScene(party);
  await playAgain(party);
});
