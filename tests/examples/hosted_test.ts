/** What Connect Four gets with no code but its rules. */
import assert from "node:assert/strict";
import connectFour from "../../examples/connect_four.ts";
import type { Game } from "../../mod.ts";
import { text } from "../../server/transports/text/mod.ts";
import { browserTest, launchBrowser } from "../support/browser.ts";
import { liveServer, ROOT, runParlor, scratchFolder, serveProcess } from "../support/live.ts";
import { TestParlor } from "../support/parlor.ts";

const FILE = `${ROOT}examples/connect_four.ts`;
const drop = (col: number) => ({ type: "drop", col });

Deno.test("by telnet, a hard bot stops a column of three, and a spectator sees it", async () => {
  await using parlor = await TestParlor.start({ games: [connectFour as Game] });
  const [ana, eva] = [parlor.open(text), parlor.open(text)];
  ana.send("Ana\r\ncreate connect_four room=r\r\nbot hard\r\n");
  await parlor.clock.advance(1000);
  eva.send("Eva\r\nwatch r\r\n");
  for (let move = 0; move < 4; move++) {
    ana.send("1\r\n");
    await parlor.clock.advance(3000);
  }
  ana.send("9\r\n");
  await parlor.clock.advance(1000);
  for (const { text } of [ana, eva]) {
    assert.match(text, /X Ana +O [^]*\| O [.O ]+\|\r\n\| X [^]*1 2 3 4 5 6 7/);
    assert.doesNotMatch(text, /Ana wins|You win/);
  }
  assert.match(ana.text, /The columns are 1 to 7/);
});

Deno.test("a match outlives a killed server, and can be replayed", async () => {
  using data = scratchFolder();
  await using first = await serveProcess(data.path, ["--game", FILE, "--web-port=off"]);
  const before = [await first.player("Ana"), await first.player("Bob")];
  for (const player of before) await player.ok("play", { game: "Connect Four" });
  for (const [turn, col] of [0, 1, 0, 1, 0].entries()) await before[turn % 2].act(drop(col));
  await first.kill();

  await using second = await serveProcess(data.path, ["--game", FILE, "--web-port=off"]);
  const [ana, bob] = [await second.connect(), await second.connect()];
  await ana.ok("resume", { token: before[0].token });
  await bob.ok("resume", { token: before[1].token });
  await bob.act(drop(2));
  await ana.act(drop(0));
  assert.deepEqual(ana.state.result, { winners: [0], reason: "four" });

  const args = ["replay", "--data", data.path, "--game", FILE, "--step=last", ana.state.match];
  assert.match((await runParlor(args)).stdout, /\| X O O \. \. \. \. \|[^]*four in a line/);
});

browserTest("without its board, a browser draws it as text, and plays it", async () => {
  await using server = await liveServer({ games: [{ ...connectFour, board: undefined } as Game] });
  const bob = await server.player("Bob");
  await bob.ok("create", { game: "connect_four", room: "r" });
  await using browser = await launchBrowser();
  const page = await browser.open(`http://127.0.0.1:${server.ports.web}/#/room/r`);
  await page.locator("input[name=name]").fill("Ana");
  await page.keyboard.press("Enter");
  await bob.until(() => bob.state.status === "playing");
  await bob.act(drop(0));
  await page.getByText("| X . . . . . . |").waitFor();
  await page.getByRole("button", { name: "4", exact: true }).click();
  await page.getByText("| X . . O . . . |").waitFor();
  assert.equal((await bob.ok("look")).state.view.board[5], "X..O...");
});
