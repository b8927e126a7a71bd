import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { Bundler } from "../../../server/pages/bundler.ts";
import { Client, type Connector } from "../../../clients/sdk/mod.ts";
import { connectorFor } from "../../../clients/sdk/link.ts";
import { liveServer, scratchFolder } from "../../support/live.ts";
import { ONE_DOOR } from "../../support/moves.ts";

const URLS: Record<string, (ports: Record<string, number>) => string> = {
  TCP: ({ json }) => `tcp://127.0.0.1:${json}`,
  WebSocket: ({ web }) => `ws://127.0.0.1:${web}/ws`,
};

async function named(url: string, name: string, connector?: Connector) {
  const client = new Client(url, { connector });
  client.on("status", client.retryNow.bind(client));
  await client.request("hello", { name });
  return Object.assign(client, { [Symbol.dispose]: () => client.close() });
}

/** Every third action ends its connection: before it is sent, or before its answer is read. */
function unreliable(): Connector {
  let actions = 0;
  return (url, handlers) => {
    let deaf = false;
    const cut = () => {
      link.close();
      handlers.closed();
    };
    const link = connectorFor(url)(url, {
      ...handlers,
      message: (text) => deaf ? cut() : handlers.message(text),
    });
    return {
      close: link.close,
      send(text) {
        if (text.includes('"act"')) deaf = ++actions % 3 === 0;
        if (deaf && actions % 2 === 0) queueMicrotask(cut);
        else link.send(text);
      },
    };
  };
}

Deno.test("a knock whose answer was lost with its connection is still refused", async () => {
  await using server = await liveServer();
  const ana = await server.player("Ana");
  using bo = await named(URLS.TCP(server.ports), "Bo", unreliable());
  const options = { ...ONE_DOOR, seats: 2, visitMs: 120_000 };
  const { room } = await ana.ok("create", { game: "treasure", options });
  await bo.request("join", { room });
  await ana.act({ type: "enter" });
  for (let knocks = 0; knocks < 6; knocks++) {
    await assert.rejects(bo.act({ type: "enter" }), { code: "occupied" });
  }
});

for (const [name, urlOf] of Object.entries(URLS)) {
  Deno.test(`${name}: each action is played exactly once over a link that keeps breaking`, async () => {
    await using server = await liveServer();
    using ana = await named(urlOf(server.ports), "Ana", unreliable());
    const options = { size: 32, treasures: 0, rooms: 1, stepMs: 0, seats: 1, seed: 1 };
    await ana.request("create", { game: "treasure", options });
    const game = ana.game("treasure");
    const { col } = (await game.until(({ view }) => view !== null)).view!.players[0];
    // A step is legal twice over, so only the client's care keeps it from counting twice.
    for (let step = 0; step < 15; step++) {
      await game.act({ type: "step", dir: col < 16 ? "right" : "left" });
    }
    const followed = game.state!.view!.players[0].col;
    await ana.request("look");
    assert.deepEqual(
      [followed, game.state!.view!.players[0].col],
      Array(2).fill(col + (col < 16 ? 15 : -15)),
    );
  });

  Deno.test(`${name}: a match goes on across a restart of the server`, async () => {
    using folder = scratchFolder();
    await using before = await liveServer({ data: folder.path });
    const url = urlOf(before.ports);
    const [ana, bo] = [new Client(url), new Client(url)];
    using _ = { [Symbol.dispose]: () => [ana, bo].forEach((client) => client.close()) };
    await Promise.all([ana.request("hello", { name: "Ana" }), bo.request("hello", { name: "Bo" })]);
    await bo.request("join", await ana.request("create", { game: "tictactoe" }));
    await ana.game("tictactoe").act({ type: "mark", row: 0, col: 0 });
    await before.stop();

    const meanwhile = bo.game("tictactoe").act({ type: "mark", row: 1, col: 1 });
    const { json: jsonPort, web: webPort } = before.ports;
    await using _after = await liveServer({ data: folder.path, jsonPort, webPort });
    const { seq } = await meanwhile;
    const { view } = await ana.game("tictactoe").until((state) => state.seq >= seq);
    assert.deepEqual(view?.board, ["X..", ".O.", "..."]);
    await ana.request("leave");
    assert.equal(ana.state, null);
  });
}

Deno.test("the text port and the web port are not taken for the JSON port", async () => {
  await using server = await liveServer();
  for (const port of [server.ports.text, server.ports.web]) {
    await assert.rejects(new Client(`tcp://127.0.0.1:${port}`).request("ping"), {
      code: "not_parlor",
    });
  }
});

Deno.test("the SDK loads no package, and so no zod", async () => {
  const path = fileURLToPath(new URL("../../../clients/sdk/mod.ts", import.meta.url));
  await using bundler = new Bundler();
  const entries = [{ name: "sdk", path }];
  const { files, packages } = await bundler.bundle({ entries, made: {}, readable: false });
  assert.match(atob(files["sdk.js"]), /ParlorError/);
  assert.doesNotMatch(atob(files["sdk.js"]), /ZodError|from ?"node:/);
  assert.deepEqual(packages, {});
});

Deno.test("a spectator whose link drops is still watching", async () => {
  await using server = await liveServer();
  const [ana, bo] = [await server.player("Ana"), await server.player("Bo")];
  await ana.ok("create", { game: "tictactoe", room: "den" });
  await bo.ok("join", { room: "den" });
  let cut = () => {};
  using fan = await named(URLS.TCP(server.ports), "Fan", (url, handlers) => {
    const link = connectorFor(url)(url, handlers);
    cut = () => (link.close(), handlers.closed());
    return link;
  });
  await fan.request("watch", { room: "den" });
  cut();
  const { seq } = await ana.act({ type: "mark", row: 0, col: 0 });
  await fan.request("ping");
  assert.deepEqual([fan.state?.room, fan.state?.seat, fan.state?.seq], ["den", null, seq]);
});
