/** What people do by accident, and what the page must then not do. */
import assert from "node:assert/strict";
import { PHONE } from "../../support/browser.ts";
import { answer, button, card, draftRoom, giveName, inspect, sees, type Stage } from "./stage.ts";

export async function formsAndAims(stage: Stage) {
  const page = await stage.visitor("Pia");
  await draftRoom(page, "Battleship", "aims", {
    shots: 7,
    size: 101,
    timeLimitMs: 90_000,
    seats: 2,
    seed: 1,
  });
  await page.getByRole("dialog").getByLabel("Variant").selectOption("classic");
  await answer(page, "Open the room");
  await sees(page, "Must be 5 to 100.", "label:has([name='option.size'])");
  await inspect(page, "form-error");
  await page.locator("[name='option.size']").fill("100");
  await button(page, "Open the room").dblclick();
  await sees(page, "Time limit: 90s", ".changed-options");
  const rival = await stage.program("Quim");
  await rival.request("join", { room: "aims" });
  const game = rival.game("battleship");
  const { options } = await game.until(({ view }) => view !== null);
  assert.partialDeepStrictEqual(options, { fleet: "small", shots: 7, timeLimitMs: 90_000 });
  assert.equal(await page.locator(".toasts p").count(), 0);

  await sees(page, "Your turn", ".situation");
  // A double click zooms in and aims. The mouse then crosses other cells on its way to Fire.
  const { x, y, width } = (await page.locator("canvas").boundingBox())!;
  const at = (cell: number) => width * (0.06 + 0.94 * (cell + 0.5) / 100);
  await page.mouse.dblclick(x + at(40), y + at(40));
  await page.mouse.move(x + width - 5, y + 60, { steps: 5 });
  await button(page, "Fire").click();
  await game.until(({ view }) => view!.turn === 1);
  await game.act({ type: "fire", row: 0, col: 0 });
  await sees(page, "Your turn", ".situation");
  await page.getByLabel("Row").fill("150");
  await button(page, "Fire").click();
  await page.getByLabel("Row").fill("15");
  await button(page, "Fire").click();
  const { view } = await game.until(({ view }) => view!.shots.at(-1)?.row === 15);
  assert.deepEqual(view!.shots.map(({ row, col }) => [row, col]), [[40, 40], [0, 0], [15, 40]]);
  await sees(page, "15 40: miss", ".moves");
}

export async function rematchOfThreeAndBack(stage: Stage) {
  const host = await stage.program("Rui");
  const options = { size: 20, shots: 1, seats: 3, seed: 1 };
  await host.request("create", { game: "battleship", room: "trio", options });
  const third = await stage.program("Sol");
  await third.request("join", { room: "trio" });
  const page = await stage.browser.open(stage.url, PHONE);
  await giveName(page, "Téo");
  await page.goto(`${stage.url}#/room/trio`);
  await button(page, "Take a seat").click();
  await button(page, "Fire").tap();
  for (const [col, client] of [host, third].entries()) {
    await client.act({ type: "fire", row: 0, col });
  }
  await page.locator(".podium").waitFor();
  await inspect(page, "result-of-three");
  await host.request("rematch");
  await sees(page, "A rematch is forming");
  assert.equal(await page.locator(".podium li").count(), 3);
  await button(page, "Rematch").tap();
  await host.until(({ players }) => players.some(({ name }) => name === "Téo"));

  await page.getByRole("link", { name: "History" }).tap();
  await page.getByRole("link", { name: "Your room" }).tap();
  await button(page, "Leave").tap();
  await sees(page, "What shall we play?");
  await page.goBack();
  await page.goBack();
  await button(page, "Take a seat").waitFor();
  assert.deepEqual(host.state!.players.map(({ name }) => name), ["Rui"]);
}

export async function backDuringAMatch(stage: Stage) {
  const host = await stage.program("Yuri");
  await host.request("create", { game: "tictactoe", room: "stay" });
  const page = await stage.browser.open(`${stage.url}#/room/stay`);
  await giveName(page, "Yolanda");
  await host.until(({ status }) => status === "playing");
  await page.locator(".board").waitFor();
  async function assertAsks() {
    const asked = page.waitForEvent("dialog");
    await page.evaluate(() => void setTimeout(() => history.back()));
    assert.equal((await asked).type(), "beforeunload");
    await (await asked).dismiss();
  }
  await assertAsks();
  await button(page, "To the lobby").click();
  await answer(page, "To the lobby");
  await sees(page, /held for/);
  await assertAsks();
  await button(page, "Open").click();
  await page.locator(".board").waitFor();
  await host.request("resign");
  await button(page, "Rematch").waitFor();

  // With nothing to lose, a question would stay open and hold the page where it is.
  page.on("dialog", () => {});
  await page.goBack();
  assert.equal(page.url(), "about:blank");
}

export async function linkWhileSigningIn(stage: Stage) {
  const host = await stage.program("Yara");
  await host.request("create", { game: "tictactoe", room: "unseen" });
  const page = await stage.browser.open("about:blank");
  // Signing in ends with a request for the games, which is held back here.
  const held: (() => void)[] = [];
  let holding = false;
  await page.routeWebSocket(/ws/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => {
      holding ||= held.length === 0 && /"hello"/.test(`${message}`);
      if (holding && /"games"/.test(`${message}`)) held.push(() => server.send(message));
      else server.send(message);
    });
  });
  await page.goto(stage.url);
  await giveName(page, "Yves");
  await page.goto(`${stage.url}#/room/unseen`);
  await button(page, "Take a seat").waitFor();
  holding = false;
  assert.equal(held.length, 1);
  held[0]();
  await page.getByText("Tic-tac-toe").first().waitFor();
  await button(page, "Take a seat").waitFor();
  assert.equal(host.state!.status, "waiting");
}

export async function countInAndChat(stage: Stage) {
  const first = await stage.visitor("Ugo");
  const page = await first.context().newPage();
  await page.goto(stage.url);
  await page.getByLabel("Language").selectOption("pt");
  await button(page, "Continuar como Ugo").click();
  await card(page, "Jogo da Velha").waitFor();
  await page.getByLabel("Idioma").selectOption("en");

  await card(page, "Treasure Race").getByRole("button", { name: "Play a bot" }).click();
  await answer(page, "Easy");
  await sees(page, /^[123]$/, ".count-in");
  await sees(page, "5:00", ".match-clock");
  await page.locator(".count-in").waitFor({ state: "detached" });
  await page.getByLabel("Say something").fill("hello");
  await page.keyboard.press("Enter");
  await page.locator(".board-field:focus").waitFor();
  await button(page, "Mute the sounds").click();
  await page.reload();
  await page.getByRole("button", { name: "Mute the sounds", pressed: true }).waitFor();
}
