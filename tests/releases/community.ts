// deno-lint-ignore-file no-explicit-any
/** What a release stores beside its quick matches: slow games, news, blocks, keys and a class. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import ssh2 from "ssh2";
import { describeStakes } from "../../terminal/terms.ts";
import type { serveProcess } from "../support/live.ts";
import { mark, winRound } from "../support/moves.ts";
import { ADMIN_TOKEN, adminOf, PASSWORD } from "./records.ts";

type Server = Awaited<ReturnType<typeof serveProcess>>;

/** A slow room sleeps once it has been empty for ten seconds. */
const ASLEEP_MS = 13_000;

/** Types lines over SSH, and gives all that came back. */
async function overSsh(server: Server, username: string, privateKey: string, lines: string) {
  const client = new ssh2.Client();
  const algorithms: any = { cipher: ["aes256-gcm@openssh.com"] };
  client.connect({ host: "127.0.0.1", port: server.ports.ssh, username, privateKey, algorithms });
  await once(client as any, "ready");
  const shell: any = await new Promise((resolve) => client.shell(false, (_, s) => resolve(s)));
  let text = "";
  shell.on("data", (bytes: Uint8Array) => text += bytes).end(lines);
  await once(shell, "close");
  await once(client.end() as any, "close");
  return text;
}

/** Run against the release. Gives what `assertCommunityKept` needs. */
export async function gatherCommunity(server: Server) {
  const admin = adminOf(server.ports.admin);
  const people = [];
  for (const name of ["Ana", "Bruno", "Cida", "Pest"]) {
    people.push(await server.player(name));
    await people.at(-1)!.ok("register", { password: PASSWORD });
  }
  const [ana, bruno, cida, pest] = people;
  for (const room of ["asleep", "lost"]) {
    await ana.ok("create", { game: "tictactoe", room, slow: true, for: ["Bruno"] });
    await bruno.ok("join", { room });
    await ana.act(mark(1, 1));
    await ana.ok("say", { text: "Your move, 李" });
    for (const player of [ana, bruno]) await player.ok("park");
  }
  await ana.ok("challenge", { name: "Cida", game: "dara", room: "unwanted" });
  await ana.ok("park");
  await ana.ok("block", { name: "Pest" });
  await ana.close();
  await cida.ok("decline", { room: "unwanted" });
  await bruno.ok("join", { room: "lost" });
  await bruno.ok("leave");
  await bruno.ok("tell", { name: "Ana", text: "Olá, 你好" });
  await cida.ok("challenge", { name: "Ana", game: "dara", room: "offered", slow: true });
  await cida.ok("park");
  const key = ssh2.utils.generateKeyPairSync("ed25519").private;
  assert.match(await overSsh(server, "Bruno", key, `${PASSWORD}\nremember\n`), /now signs you in/);

  const roster = await fetch(`http://127.0.0.1:${server.ports.admin}/api/v1/accounts`, {
    method: "POST",
    headers: { authorization: `Bearer ${ADMIN_TOKEN}`, "content-type": "text/csv" },
    body: "name\nJoão\nMei\nRui\nZoe\n",
  });
  const students = (await roster.json()).items;
  const players = students.map(({ name }: any) => name);
  const cup = { game: "tictactoe", format: "knockout", options: { rounds: 1, turnMs: 0 } };
  await admin("tournaments", { name: "cup", ...cup, players, noShowMs: 3_600_000 });
  const entrants = [];
  for (const student of students) {
    entrants.push(await server.connect());
    await entrants.at(-1)!.ok("login", student);
    await entrants.at(-1)!.ok("enroll", { tournament: "cup" });
  }
  await admin("tournaments/cup/start", {});
  for (const one of entrants) await one.until(() => one.state?.status === "playing");
  await winRound(entrants[0], entrants[3]);
  await entrants[1].act(mark(2, 2));
  await setTimeout(ASLEEP_MS);
  const tokens = Object.fromEntries([ana, bruno, cida, pest].map((one) => [one.name, one.token]));
  return { tokens, key, students, standings: (await admin("tournaments/cup/standings")).items };
}

/** Run against today's Parlor, on what the release left. */
export async function assertCommunityKept(server: Server, pinned: any, format: number) {
  const admin = adminOf(server.ports.admin);
  const back = async (name: string) => {
    const client = await server.connect();
    await client.ok("resume", { token: pinned.tokens[name], back: "lobby" });
    return client;
  };
  const ana = await back("Ana");
  const got = (type: string) => ana.until(() => ana.all(type)[0]);
  assert.partialDeepStrictEqual(await got("whisper"), { from: "Bruno", text: "Olá, 你好" });
  assert.partialDeepStrictEqual(await got("invitation"), { from: "Cida", room: "offered" });
  assert.partialDeepStrictEqual(await got("result"), { room: "lost", result: { winners: [0] } });
  assert.match((await got("notice")).message, /Cida has declined/);
  assert.deepEqual((await ana.ok("blocks")).names, ["Pest"]);
  const pest = await back("Pest");
  await pest.refused("blocked", "tell", { name: "Ana", text: "Hi" });
  await pest.refused("room_full", "join", { room: "offered" });
  const stakes = (terms: any, players: any) => describeStakes(terms, players, true, (key) => key);
  const invitation = await got("invitation");
  const told = stakes(invitation, [{ name: "Cida", rating: invitation.rating }]);
  if (format === 2) assert.deepEqual(told, []);
  else assert.match(told[0], /^terms\.slow.*terms\.rated$/);
  const offered = await ana.ok("peek", { room: "offered" });
  assert.match(stakes(offered, offered.seated)[0], /terms\.rated$/);
  await ana.ok("join", { room: "offered" });
  assert.equal(ana.state.status, "playing");

  const bruno = await back("Bruno");
  const [seat] = (await bruno.ok("seats")).items;
  assert.partialDeepStrictEqual(seat, { room: "asleep", yourTurn: true, others: ["Ana"] });
  await bruno.ok("join", { room: "asleep" });
  assert.match(stakes(bruno.state, bruno.state.players)[0], /terms\.rated$/);
  assert.partialDeepStrictEqual((await bruno.ok("recent_chat")).lines, [{ text: "Your move, 李" }]);
  await bruno.act(mark(0, 0));
  assert.deepEqual(bruno.state.view.board, ["O..", ".X.", "..."]);
  assert.match(await overSsh(server, "Bruno", pinned.key, ""), /Welcome back/);

  assert.partialDeepStrictEqual((await admin("tournaments/cup/standings")).items, pinned.standings);
  const [joao, mei, rui] = await Promise.all(pinned.students.map(async (student: any) => {
    const client = await server.connect();
    await client.ok("login", student);
    return client;
  }));
  assert.partialDeepStrictEqual(rui.state.fixture, { tournament: "cup", round: 1 });
  await rui.ok("resign");
  await joao.until(() => joao.state?.players.some(({ name }: any) => name === "Mei"));
  await mei.until(() => mei.state.status === "playing" && mei.state.room === joao.state.room);
  await mei.ok("resign");
  await joao.until(() => joao.all("notice").find(({ code }: any) => code === "tournament_over"));
  assert.equal((await admin("tournaments/cup/standings")).items[0].name, "João");
}
