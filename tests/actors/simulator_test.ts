// deno-lint-ignore-file no-explicit-any
import { Buffer } from "node:buffer";
import assert from "node:assert/strict";
import type { RunningClock } from "../../actors/runtime/mod.ts";
import type { Game } from "../../games/contract/game.ts";
import { jsonLines } from "../../server/transports/json/mod.ts";
import type { TestParlor } from "../support/parlor.ts";
import { type Plant, simulate } from "../support/simulator/simulate.ts";

Deno.test("200 seeded storms lose nothing, leak nothing and leave nothing behind", async () => {
  const totals = { matches: 0, restarts: 0, crashes: 0 };
  const rare = {
    powerLosses: 0,
    mergedUpdates: 0,
    pauses: 0,
    gameFaults: 0,
    sleeps: 0,
    seatsRetaken: 0,
    suspensions: 0,
    positions: 0,
    tournamentGames: 0,
    deliveries: 0,
  };
  const [crashed, checked] = [new Set<string>(), new Set<string>()];
  for (let seed = 0; seed < 200; seed++) {
    const outcome = await simulate(seed);
    for (const name in rare) rare[name] += outcome[name];
    for (const kind of outcome.crashedKinds) crashed.add(kind);
    for (const fact of outcome.checked) checked.add(fact);
    for (const name of ["matches", "restarts", "crashes"] as const) totals[name] += outcome[name];
  }
  assert.ok(Object.values(totals).every((total) => total > 300), JSON.stringify(totals));
  assert.ok(Object.values(rare).every((total) => total > 10), JSON.stringify(rare));
  const facts =
    "turn host clocks seats chat moves account whisper invitation result notice entry rating secrets";
  assert.deepEqual(facts.split(" ").filter((fact) => !checked.has(fact)), []);
  const kinds = "alarm bot connection janitor journal lobby passwords player players reporter " +
    "room rooms tournament treasure_room";
  assert.deepEqual(kinds.split(" ").filter((kind) => !crashed.has(kind)), []);
});

Deno.test("a room learns of a rating that changed while its player restarted", async () => {
  await simulate(700733);
});

Deno.test("slow clocks run again at once after a pause in the middle of the alarm's round", async () => {
  await simulate(951020);
});

Deno.test("a tournament runs although the lobby restarted while its start was being stored", async () => {
  await simulate(951117);
});

Deno.test("a seed repeats its run", async () => {
  assert.deepEqual(await simulate(7), await simulate(7));
  assert.notDeepEqual(await simulate(7), await simulate(8));
});

/** Puts `change` between every sender and every mailbox. Null drops the message. */
function tampering(change: (message: any, to: string, parlor: TestParlor) => any): Plant {
  return {
    core(parlor) {
      const { system } = parlor;
      const [send, offer] = [system.send.bind(system), system.offer.bind(system)];
      const through = (deliver: any) => (to: string, message: any) => {
        const changed = !message?.type ? message : change(message, to, parlor);
        return changed === null && message !== null ? true : deliver(to, changed);
      };
      const routeTo = system.route.bind(system);
      // A route to a live actor goes straight to its mailbox.
      function route(to: string) {
        const found: any = routeTo(to);
        for (const way of ["send", "offer"]) {
          if (Object.hasOwn(found, way)) continue;
          const direct = found[way].bind(found);
          found[way] = through((_: string, message: unknown) => direct(message)).bind(null, to);
        }
        return found;
      }
      // Rooms that were just recovered hold theirs already.
      for (const { address } of system.actors()) route(address);
      Object.assign(system, { send: through(send), offer: through(offer), route });
    },
  };
}

function changing(id: string, change: (game: any) => object): Plant {
  return { game: (game: Game) => game.id === id ? { ...game, ...change(game) } : game };
}

/** Changes what every client is sent. Null drops the message. */
function garbling(change: (message: any) => any): Plant {
  return {
    core({ core: { gate } }) {
      const admit = gate.admit.bind(gate);
      gate.admit = (socket, transport) => {
        const write = socket.write.bind(socket);
        socket.write = (chunks) =>
          write(chunks.flatMap((chunk) => {
            const changed = change(JSON.parse(Buffer.from(chunk).toString()));
            return changed ? JSON.stringify(changed) : [];
          }));
        return admit(socket, transport);
      };
    },
  };
}

function updatesWith(change: (update: any) => object): Plant {
  return garbling((sent) => sent.type === "update" ? { ...sent, ...change(sent) } : sent);
}

let falling = 1e12;

const PLANTS: [string, RegExp, Plant][] = [
  [
    "a turn that is not told",
    /wrong about the turn/,
    updatesWith(({ clocks }) => ({ turn: undefined, clocks: { ...clocks, turn: undefined } })),
  ],
  ["a new host who is not told", /wrong about the host/, updatesWith(() => ({ host: undefined }))],
  [
    "clocks that are not told",
    /wrong about the clocks/,
    updatesWith(() => ({ clocks: undefined })),
  ],
  [
    "a seat whose room does not report",
    /wrong about the seats/,
    tampering((message) => message.type === "seat" && message.listing?.yourTurn ? null : message),
  ],
  [
    "chat that an arrival is not shown",
    /wrong about the chat/,
    garbling((message) => message.type === "state" ? { ...message, chat: undefined } : message),
  ],
  [
    "a list of moves with a gap",
    /wrong about the moves/,
    garbling((message) => message.match && message.items ? { ...message, items: [] } : message),
  ],
  [
    "a result that is never stored",
    /has lost news: result/,
    tampering((message) =>
      message.batch?.finished ? { ...message, batch: { ...message.batch, news: [] } } : message
    ),
  ],
  [
    "a result that is given up after one failure",
    /a result is lost/,
    {
      core({ core: { services: { store } } }) {
        Object.assign(store, { putOffResult: (number: number) => store.markReported(number) });
      },
    },
  ],
  [
    "news that is read on one device only",
    /wrong about the news/,
    garbling((message) => message.type === "read" ? null : message),
  ],
  [
    "an account that one device does not hear of",
    /wrong about the account/,
    garbling((message) => message.type === "account" ? null : message),
  ],
  [
    "a failed commit that is taken as saved",
    // What is lost is an entry or a line of chat.
    /not in the journal|wrong about the chat/,
    tampering((message) =>
      message.outcome === "failed" ? { ...message, outcome: "saved" } : message
    ),
  ],
  [
    "a place that lets everyone in",
    /two players are in one/,
    tampering((message) =>
      message.type === "verdict" && message.outcome === "refused"
        ? { ...message, outcome: "granted" }
        : message
    ),
  ],
  [
    "an action whose n is not checked",
    /played twice|but was played/,
    tampering((message) => {
      if (message.type === "append") return JSON.parse(JSON.stringify(message));
      if (!message.body?.n) return message;
      // It compares as above all others, and is journaled as the number that it stands for.
      const n = { valueOf: () => --falling, toJSON: () => message.body.n };
      return { ...message, body: { ...message.body, n } };
    }),
  ],
  [
    "a bot that is seated twice",
    /bot took effect twice/,
    tampering((message, to, { system }) => {
      const once = message.body?.type === "bot" && Number.isInteger(message.ref);
      if (once) system.send<unknown>(to, { ...message, ref: message.ref - 0.5 });
      return message;
    }),
  ],
  [
    "a clock that runs through a pause",
    /counted as play/,
    { core: ({ system }) => (system.clock as RunningClock).close() },
  ],
  [
    "a lost update",
    /gap in seq|fallen behind/,
    tampering((message) => message.message?.seq % 17 === 0 ? null : message),
  ],
  [
    "a lost answer to a ping",
    /lacks an answer/,
    {
      core({ core: { gate } }) {
        const admit = gate.admit.bind(gate);
        const createCodec = (wire: any) => {
          const submit = wire.submit.bind(wire);
          wire.submit = (command: any) => command.type === "ping" || submit(command);
          return jsonLines.createCodec(wire);
        };
        gate.admit = (socket, transport) => admit(socket, { ...transport, createCodec });
      },
    },
  ],
  [
    "a bot that outlives its room",
    /left running/,
    tampering((message, _, { system }) => {
      if (message.body?.type === "bot") {
        system.spawn(system.freshAddress("stray"), {
          kind: "stray",
          create: () => ({ receive() {} }),
        });
      }
      return message;
    }),
  ],
  [
    "a view that shows the fleet",
    /fleet has leaked/,
    changing("battleship", (game) => ({
      view: (state: unknown, viewer: object) => game.view(state, { ...viewer, reveal: true }),
    })),
  ],
  [
    "a treasure that counts twice",
    /treasure is not conserved/,
    changing("treasure", (game) => ({
      view(state: unknown, viewer: object) {
        const view = game.view(state, viewer);
        return { ...view, players: view.players.map((p: any) => ({ ...p, score: p.score * 2 })) };
      },
    })),
  ],
  [
    "a time limit that never comes",
    /never end/,
    changing(
      "bombman",
      () => ({ result: () => null, legal: () => [], on: () => undefined, bot: undefined }),
    ),
  ],
];

for (const [name, symptom, plant] of PLANTS) {
  Deno.test(`the simulator finds ${name}, and names the seed`, async () => {
    await assert.rejects(async () => {
      for (let seed = 0; seed < 150; seed++) await simulate(seed, plant);
    }, ({ message }: Error) => {
      assert.match(message, /^Seed \d+ fails \(deno task simulate --seed \d+/);
      assert.match(message, symptom);
      return true;
    });
  });
}
