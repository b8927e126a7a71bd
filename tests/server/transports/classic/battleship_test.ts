import assert from "node:assert/strict";
import { battleship } from "../../../../games/battleship/game.ts";
import type { Game } from "../../../../games/contract/game.ts";
import { allCells } from "../../../../games/kit/grid.ts";
import { type ClassicParlor, classicTest, eitherWay } from "./harness.ts";

const LINE = new RegExp(
  "^(-- (Connection Successfull!!|You are Player#\\d+|Aguardando jogadores\\.{3}|Jogador \\d+ desconectado, aguardando\\.{3}|" +
    "Shall we play a game\\?|Player#\\d+ -> \\d+ pontos|Server desligando\\.{3} Fim de jogo!|" +
    "\\[\\d+x\\d+\\] -> ((Ja dispararam aqui\\.{3} entao, )?Splash|" +
    "(Torpedeiro|Porta Avioes|Submarino|Couracado)! - (Atingido|Afundado)!))|" +
    "== Player#\\d+ \\(Pontuacao: \\d+ \\| Tiros: \\d+\\))$",
);
const GAME_OVER = "-- Server desligando... Fim de jogo!\n";

async function client(parlor: ClassicParlor) {
  const link = await parlor.dial("battleship");
  let reads = 0;
  const me = {
    number: 0,
    turn: 0,
    /** How often it has asked its player for a shot, less the shots that it has sent. */
    prompts: 0,
    /** Reads as the client does: the first `#` is its number, and after that whose turn it is. */
    news() {
      const writes = link.writes.slice(reads);
      return writes.map(({ at, bytes }) => {
        const text = bytes.toString("latin1");
        assert.ok(bytes.length < 256 && at > (link.writes[reads++ - 1]?.at ?? -1), "a read alone");
        for (const line of text.slice(0, -1).split("\n")) assert.match(line, LINE);
        const found = Number(/#(\d+)/.exec(text)?.[1] ?? me.turn);
        if (me.number === 0) me.number = found;
        else me.turn = found;
        if (me.turn === me.number) me.prompts++;
        return text;
      });
    },
    async fire(shot: string) {
      me.prompts--;
      await link.send(shot);
      await parlor.clock.advance(300);
    },
    link,
  };
  return me;
}

async function rival(parlor: ClassicParlor, name = "Bia") {
  const player = await parlor.player(name);
  await player.ok("play", { game: "battleship", preset: "classic" });
  return player;
}

/** So small a sea that shots in reading order sink ships. */
const crowded = { ...battleship, presets: { classic: { fleet: "small", turns: true, size: 9 } } };

eitherWay("two classic clients and a JSON one shoot a whole match", async (parlor) => {
  const clients = [await client(parlor), await client(parlor)];
  const bia = await rival(parlor);
  await parlor.clock.advance(8000);
  assert.deepEqual(clients[1].news(), [
    "-- Connection Successfull!!\n-- You are Player#2\n",
    "-- Aguardando jogadores...\n",
    "-- Shall we play a game?\n== Player#1 (Pontuacao: 0 | Tiros: 20)\n",
  ]);
  for (const { row, col } of allCells(9, 9)) {
    await parlor.clock.advance(100);
    const { turn } = bia.state.view;
    if (turn === null) break;
    for (const [seat, one] of clients.entries()) {
      one.news();
      assert.equal(one.prompts, Number(seat === turn));
    }
    await (turn === 2 ? bia.act({ type: "fire", row, col }) : clients[turn].fire(`${row}*${col}`));
  }
  const scores = bia.state.result.scores
    .map((score: number, seat: number) => `-- Player#${seat + 1} -> ${score} pontos\n`).join("");
  for (const one of clients) {
    const told = one.news().at(-1)!.split("\n").filter((line) => line.endsWith("pontos"));
    assert.equal(`${told.sort().join("\n")}\n`, scores);
    assert.ok(one.link.bytes.toString().endsWith(GAME_OVER) && one.link.closed);
    assert.equal(one.prompts, 0, "it is asked to shoot at the end");
    const all = one.link.bytes.toString();
    assert.equal(all.match(/-- \[/g)!.length, bia.state.view.shots.length);
    assert.match(all, /Atingido![^]*Afundado!/);
  }
}, { games: [crowded as Game] });

eitherWay("a refused shot costs nothing, and on its turn it is asked again", async (parlor) => {
  const bia = await rival(parlor);
  const ana = await client(parlor);
  await parlor.clock.advance(8000);
  ana.news();
  await ana.fire("5*5");
  assert.deepEqual([ana.news(), bia.state.view.shots], [[], []]);

  for (let col = 0; bia.state.view.turn === 0; col++) await bia.act({ type: "fire", row: 0, col });
  await parlor.clock.advance(1000);
  ana.news();
  const turn = "== Player#2 (Pontuacao: 0 | Tiros: 20)\n";
  for (const shot of ["0*0", "5*100", "-1*5"]) await ana.fire(shot);
  const again = `-- [0x0] -> Ja dispararam aqui... entao, Splash\n${turn}`;
  assert.deepEqual(ana.news(), [again, turn, turn]);

  await ana.link.send("12*3");
  await parlor.clock.advance(150);
  await ana.fire("4");
  assert.match(ana.news()[0], /^-- \[12x34\]/);
});

classicTest("it keeps its number when the seats close up", async (parlor) => {
  const [first, bia] = [await rival(parlor, "First"), await rival(parlor)];
  const [ana, bob] = [await client(parlor), await client(parlor)];
  await first.ok("leave");
  await parlor.clock.advance(8000);
  for (let col = 0; bia.state.view.turn === 0; col++) await bia.act({ type: "fire", row: 0, col });
  await parlor.clock.advance(1000);
  for (const one of [ana, bob]) one.news();
  assert.deepEqual([ana.number, ana.prompts, bob.number, bob.prompts], [3, 1, 4, 0]);

  // Nothing is sent on its turn, until that runs out.
  await bia.ok("say", { text: "#3" });
  await bia.ok("leave");
  await parlor.clock.advance(200_000);
  assert.deepEqual(ana.news(), []);
  await parlor.clock.advance(100_000);
  assert.deepEqual(bob.news(), ["== Player#4 (Pontuacao: 0 | Tiros: 20)\n"]);
});

classicTest("the scores of 50 players come in writes that fit its buffer", async (parlor) => {
  const bia = await rival(parlor);
  const clients = [];
  while (clients.length < 49) clients.push(await client(parlor));
  await parlor.closeRoom(bia.state.room);
  await parlor.clock.advance(2000);
  const text = clients[48].news().join("");
  assert.equal(text.match(/pontos/g)!.length, 50);
  assert.ok(text.endsWith(`#50 -> 0 pontos\n${GAME_OVER}`) && clients[48].link.closed);
});

classicTest(
  "it is told when the player whose turn it is has dropped, and not asked to shoot",
  async (parlor) => {
    const bia = await rival(parlor);
    const ana = await client(parlor);
    await parlor.clock.advance(9000);
    ana.news();
    await bia.close();
    await parlor.clock.advance(1000);
    assert.deepEqual([ana.news(), ana.prompts], [
      ["-- Jogador 1 desconectado, aguardando...\n"],
      0,
    ]);
  },
);
