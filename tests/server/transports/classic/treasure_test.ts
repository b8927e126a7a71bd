import assert from "node:assert/strict";
import type { Cell } from "../../../../games/kit/grid.ts";
import type { View } from "../../../../games/treasure/schema.ts";
import { type ClassicParlor, classicTest, eitherWay } from "./harness.ts";

const LEFT_ROOM = "Você saiu da sala do tesouro.";
const LEAVING = "Saindo do jogo...";
/** A step's pace, and the wait of an `s`. */
const STEP_MS = 220;

async function client(parlor: ClassicParlor) {
  const link = await parlor.dial("treasure");
  let offset = 0;
  /** Reads as a client that has fallen behind does: 1,024 bytes at a time, each decoded alone. */
  function news() {
    const { bytes } = link;
    const reads = [];
    while (offset < bytes.length) {
      const read = bytes.subarray(offset, offset + 1024);
      offset += read.length;
      reads.push(new TextDecoder("utf-8", { fatal: true }).decode(read));
    }
    for (const sentence of [LEFT_ROOM, LEAVING]) {
      assert.equal(reads.join("|").split(sentence).length, reads.join("").split(sentence).length);
    }
    return reads.join("");
  }
  async function type(commands: string) {
    await link.send(commands);
    await parlor.clock.advance(STEP_MS * commands.length);
  }
  return Object.assign(link, { news, type });
}

function path(from: Cell, to: Cell) {
  const [down, right] = [to.row - from.row, to.col - from.col];
  return (down > 0 ? "s" : "w").repeat(Math.abs(down)) +
    (right > 0 ? "d" : "a").repeat(Math.abs(right));
}

async function table(parlor: ClassicParlor, name = "Bia") {
  const clients = [await client(parlor), await client(parlor)];
  const bia = await parlor.player(name);
  await bia.ok("play", { game: "treasure", preset: "classic" });
  const view = (): View => bia.state.view;
  const walk = (seat: number, to: Cell) => clients[seat].type(path(view().players[seat], to));
  return { clients, bia, view, walk };
}

eitherWay("classic clients play at once, and share a room's door with JSON", async (parlor) => {
  const { clients: [ana, bob], bia, view, walk } = await table(parlor);
  assert.match(ana.news(), /Jogador 1![^]*Tesouros restantes[^]*@/);
  assert.equal(view().players.length, 3);
  const [door] = view().rooms;
  await walk(0, door);
  await walk(1, door);

  await ana.type("entrardd");
  assert.match(ana.news(), /Você entrou na sala do tesouro([^]*Tesouro coletado){3}/);
  await bob.type("entrar");
  assert.match(bob.news(), /A sala do tesouro está ocupada por outro jogador\. *\n$/);
  await ana.type("ssair");
  assert.ok(ana.news().includes(LEFT_ROOM) && !ana.closed);
  assert.equal(view().rooms[0].left, 12);

  await bob.type("entrar");
  await parlor.clock.advance(10_000);
  assert.ok(bob.news().includes(LEFT_ROOM));
  await bob.type("entrarsairsair");
  assert.match(bob.news(), /Você saiu da sala do tesouro\.[^]*Saindo do jogo\.\.\. *\n$/);
  assert.ok(bob.closed && view().players[1].out);

  await parlor.clock.advance(300_000);
  assert.equal(bia.state.result.reason, "time_limit");
  assert.match(ana.news(), /Você venceu[^]*Bia[^]*Saindo do jogo\.\.\. *\n$/);
  assert.ok(ana.closed);
});

classicTest(
  "what others write can neither quit the client nor split a character",
  async (parlor) => {
    const { clients: [ana], bia } = await table(parlor, LEAVING);
    for (const text of [LEFT_ROOM, "等".repeat(500), "é😀x".repeat(160)]) {
      await bia.ok("say", {
        text,
      });
    }
    await parlor.clock.advance(1000);
    const text = ana.news();
    assert.ok(!text.includes(LEAVING) && !text.includes(LEFT_ROOM));
    assert.equal(text.match(/等/g)!.length, 500);
  },
);

classicTest("what others do is drawn once a second, with the clock run down", async (parlor) => {
  const { clients: [ana, bob], view } = await table(parlor);
  await parlor.clock.advance(60_000);
  ana.news();
  await bob.type(view().players[1].row === 0 ? "swsw" : "wsws");
  await parlor.clock.advance(1000);
  assert.deepEqual(ana.news().match(/Tempo: \S+/g)!.map((time) => time.slice(7, 10)), ["3:5"]);
});

classicTest("it waits for the countdown of a room that another hosts", async (parlor) => {
  const bia = await parlor.player("Bia");
  await bia.ok("play", { game: "treasure", preset: "classic" });
  const ana = await client(parlor);
  await parlor.clock.advance(8000);
  assert.match(ana.news(), /A partida começa em 8 segundos[^]*Tesouros restantes/);
}, { botAfterMs: 15_000 });

classicTest("every close is announced", async (parlor) => {
  const { clients: [ana, bob], bia } = await table(parlor);
  await parlor.kick("Jogador 1", "Chega.");
  assert.match(ana.news(), /removeu você\. Chega\. *\nSaindo do jogo\.\.\. *\n$/);
  await parlor.closeRoom(bia.state.room);
  assert.match(bob.news(), /operador[^]*Saindo do jogo\.\.\. *\n$/);
  const eva = await client(parlor);
  await parlor.run(parlor.core.stop());
  assert.match(eva.news(), /O servidor está parando\. *\nSaindo do jogo\.\.\. *\n$/);
});

classicTest(
  "a word that is no command gets a hint and no step, and play goes on",
  async (parlor) => {
    const { clients: [ana], bia } = await table(parlor);
    // The map that is due for what happened before.
    await parlor.clock.advance(1000);
    const { seq } = bia.state;
    for (const word of ["q", "ajuda", "entra", "sai", "olá"]) {
      ana.news();
      await ana.type(word);
      assert.match(
        ana.news(),
        /^Comando desconhecido\. Comandos: w, a, s, d, entrar, sair\. *\n$/,
        word,
      );
    }
    assert.deepEqual([bia.state.seq, ana.closed], [seq, false]);
  },
);
