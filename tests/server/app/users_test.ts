// deno-lint-ignore-file no-explicit-any
import assert from "node:assert/strict";
import { sign } from "hono/jwt";
import { concede, SECRET, signedIn, tokenFor } from "../../support/app.ts";
import { liveServer } from "../../support/live.ts";
import { moveOnceEach } from "../../support/open_match.ts";
import { adminServer } from "../admin/console.ts";

const UUID = "0b0e8a52-6c1f-4a53-9d57-3f6f1f0c2a11";

Deno.test("only a sound token lets a user in, and a refusal says what is wrong", async () => {
  await using server = await liveServer({ webPort: "off", adminPort: "off", appSecret: SECRET });
  const now = Date.now() / 1000;
  const claims = { sub: "1", name: "Ana", exp: now + 600 };
  const [, body] = (await tokenFor("1")).split(".");
  const unsigned = `${btoa('{"alg":"none"}').replaceAll("=", "")}.${body}.`;
  const cases: [string | Promise<string>, RegExp][] = [
    ["nonsense", /signed with HS256/],
    [unsigned, /signed with HS256/],
    [sign(claims, SECRET, "HS512"), /signed with HS256/],
    [sign({ ...claims, exp: 1 }, `${SECRET}!`, "HS256"), /signed with HS256/],
    [tokenFor("1", "Ana", { exp: now - 1 }), /has run out/],
    [tokenFor("1", "Ana", { exp: undefined }), /no valid exp/],
    [tokenFor("1", "Ana", { exp: Date.now() }), /no valid exp/],
    [tokenFor("1", "Ana", { nbf: now + 300 }), /no valid nbf/],
    [tokenFor("", "Ana"), /no valid sub/],
    [tokenFor("1", "Ana", { name: 7 }), /no valid name/],
  ];
  for (const [token, why] of cases) {
    const client = await server.connect();
    const refusal = await client.refused("bad_credentials", "authenticate", { token: await token });
    assert.match(refusal.message, why);
  }
  await (await server.connect()).refused("bad_credentials", "hello", { name: "Ana" });
  assert.equal((await (await server.connect()).ok("access")).access, "app");
  const largest = { data: "x".repeat(2046), iat: now + 30, nbf: now + 30 };
  await signedIn(server, await tokenFor(UUID, "Ana".repeat(30), largest));
});

Deno.test("any name will do, even for namesakes who come at once", async () => {
  await using server = await liveServer({ webPort: "off", adminPort: "off", appSecret: SECRET });
  const long = "Maria Eduarda dos Santos Albuquerque";
  const names = await Promise.all(
    [long, long, long, " ", "Bot 1", `${"a".repeat(23)}🇧🇷`].map(async (name, id) =>
      (await signedIn(server, await tokenFor(String(id), name))).entered.name
    ),
  );
  assert.equal(new Set(names).size, names.length);
  assert.ok(names.includes("Maria Eduarda dos Santos"));
  assert.match(names.slice(3).join(), /^Player-\w{4},Bot 1-\w{4},a{23}$/);
});

Deno.test("settings that cannot work are refused, and no secret is repeated", async () => {
  const [resultUrl, appSecret] = ["http://127.0.0.1/", SECRET];
  for (
    const [options, why] of [
      [{ appSecret: "hush" }, /at least 32 characters/],
      [{ resultUrl }, /needs --app-secret/],
      [{ appSecret, resultUrl: "file:///tmp/x" }, /an http or https address/],
      [{ appSecret: `whsec_${"hush!".repeat(8)}`, resultUrl }, /Base64/],
      [{ appSecret, authenticate: () => null }, /not both/],
      [{ appSecret, resultUrl, onResult() {} }, /not both/],
    ] as const
  ) {
    await assert.rejects(
      liveServer(options),
      ({ message }: Error) => why.test(message) && !/hush/.test(message),
    );
  }
});

Deno.test("the admin API gives and takes the app's ids, whatever the names", async () => {
  await using server = await adminServer({ appSecret: SECRET });
  const enter = async (user: string, name: string) => signedIn(server, await tokenFor(user, name));
  const users = async (path: string, list = "items") =>
    (await server.get(path))[list].map(({ user }: any) => user);
  // One is named as another's id, and one has yet to sign in.
  const [alex, namesake] = [await enter("u1", "Alex"), await enter("u2", "Alex")];
  const impostor = await enter("u3", "u2");
  await server.ok("POST", "rooms", { game: "tictactoe", room: "r", for: ["u2", UUID] });
  await server.ok("POST", "rooms", {
    game: "tictactoe",
    room: "s",
    for: ["Alex"],
    forUsers: ["u4"],
  });
  for (const [player, open] of [[namesake, ["r"]], [alex, ["s"]], [impostor, []]] as const) {
    const { items } = await player.ok("rooms");
    assert.deepEqual(items.filter((one: any) => one.open).map((one: any) => one.room), open);
    assert.equal((await player.ok("peek", { room: "r" })).open, player === namesake);
  }
  for (const other of [alex, impostor]) await other.refused("room_full", "join", { room: "r" });
  await (await enter("u5", "u4")).refused("room_full", "join", { room: "s" });
  await (await enter("u4", "Eva")).ok("join", { room: "s" });
  const kim = await enter(UUID, "Kim");
  for (const player of [namesake, kim]) await player.ok("join", { room: "r" });
  assert.deepEqual(kim.state.for, [namesake.entered.name, "…"]);
  assert.deepEqual(await users("rooms/r", "players"), ["u2", UUID]);
  await moveOnceEach([namesake, kim]);
  await namesake.ok("resign");
  const { match } = namesake.state;
  for (const player of [namesake, kim]) await player.ok("leave");
  await concede(alex, impostor);

  for (const query of ["user=u2", "player=u2"]) {
    assert.deepEqual((await server.get(`matches?${query}`)).items.map((m: any) => m.match), [
      match,
    ]);
  }
  assert.deepEqual(await users(`matches/${match}`, "standings"), [UUID, "u2"]);
  assert.deepEqual(await users("leaderboards/tictactoe"), [UUID, "u2"]);
  assert.deepEqual(await users("players?search=alex"), ["u1", "u2"]);
  assert.deepEqual(await users("accounts?search=0b0e8a52"), [UUID]);
  const csv = await (await server.send("GET", "matches?user=u2&format=csv")).text();
  assert.match(csv, /,bot,user\r?\n[^]*,u2\r?\n/);
  const cup = { name: "cup", game: "tictactoe", format: "round_robin", players: ["u2", UUID] };
  await server.ok("POST", "tournaments", cup);
  for (const player of [namesake, kim]) await player.ok("enroll", { tournament: "cup" });
  assert.deepEqual(await users("tournaments/cup/standings"), ["u2", UUID]);
  for (const type of ["top", "who"]) await kim.ok(type, { game: "tictactoe" });
  await kim.ok("standings", { tournament: "cup" });
  await kim.ok("profile", { name: "Kim" });
  assert.doesNotMatch(JSON.stringify(kim.messages), /"user"|0b0e8a52/);

  for (const typed of ["u1", "Alex"]) {
    await server.fails(409, "no_password", "POST", `accounts/${typed}/password`);
  }
  await alex.ok("rooms");

  await server.ok("POST", "players/u2/mute");
  await impostor.ok("say", { text: "hi" });
  await (await enter("u2", "Renamed")).refused("muted", "say", { text: "hi" });
  await server.ok("DELETE", "players/u2/mute");
  assert.equal((await server.ok("DELETE", "accounts/u2")).name, "Renamed");

  assert.equal((await server.ok("POST", "bans", { name: "Alex" })).user, "u1");
  await alex.until(() => alex.all("error").some(({ code }) => code === "banned"));
  const { id } = await server.ok("POST", "bans", { user: "u9" });
  for (const user of ["u1", "u9"]) {
    const token = await tokenFor(user, "Other");
    await (await server.connect()).refused("banned", "authenticate", { token });
  }
  await enter("u6", "Alex");
  await server.ok("DELETE", `bans/${id}?all=true`);
  assert.deepEqual(await users("bans"), ["u1"]);
});
