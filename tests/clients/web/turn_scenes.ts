/** Games with turns, played through the page. */
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { legalActions } from "../../../games/dara/board.ts";
import * as dara from "../../../games/dara/rules.ts";
import type { Action } from "../../../games/dara/schema.ts";
import { text as daraText } from "../../../games/dara/text.ts";
import { isRefusal } from "../../../games/contract/game.ts";
import {
  answer,
  button,
  card,
  draftRoom,
  giveName,
  inspect,
  openRoom,
  sees,
  type Stage,
} from "./stage.ts";

const MARKUP = "<img src=x onerror=1>";

export async function pick(page: Page, cell: string) {
  await page.bringToFront();
  await sees(page, "Your turn", ".situation");
  await button(page, new RegExp(`^${cell}:`)).click();
}

/** Plays cells in turn, each once the page has shown the one before. */
export async function mark(pages: Page[], cells: string) {
  for (const [index, cell] of cells.split(" ").entries()) await pick(pages[index % 2], cell);
}

export async function tictactoeInTwoTabs(stage: Stage) {
  const ana = await stage.browser.open(stage.url);
  await button(ana, "Come in").waitFor();
  await inspect(ana, "welcome");
  await giveName(ana, "Ana");
  await card(ana, "Tic-tac-toe").getByLabel("Your symbol").selectOption("O");
  await draftRoom(ana, "Tic-tac-toe", "café #1", { rounds: 2 });
  await ana.getByLabel("Private").check();
  await answer(ana, "Open the room");
  const link = await ana.getByLabel("Invitation link").inputValue();
  await inspect(ana, "waiting");

  const friend = await ana.context().newPage();
  await friend.goto(link);
  await sees(friend, "You are invited");
  await giveName(friend, MARKUP);
  await sees(friend, "Your turn", ".situation");
  assert.match(await friend.title(), /Your turn/);
  assert.match(await friend.locator(".situation [role=timer]").innerText(), /[45]:\d\d/);

  // By keyboard alone: the board has the focus, in its middle.
  await friend.locator(".cell-grid :focus").waitFor();
  await friend.keyboard.press("Enter");
  await pick(ana, "b2");
  await sees(ana, "b2 is taken", ".refusal");
  await inspect(ana, "tictactoe");
  await pick(ana, "a1");
  await sees(friend, "Your turn", ".situation");
  await friend.keyboard.press("ArrowUp");
  await friend.keyboard.press("Space");
  await button(ana, "b1: X").waitFor();

  await friend.getByLabel("Say something").fill(MARKUP);
  await friend.keyboard.press("Enter");
  await sees(ana, `${MARKUP} ${MARKUP}`, ".chat-log");
  assert.equal(await ana.locator("main img:not(.emblem img)").count(), 0);

  await ana.reload();
  await mark([ana, friend], "a2 b3");
  await sees(ana, "Round 2 of 2");
  await mark([ana, friend], "a1 c1 a2 b2 b1 a3");
  await sees(friend, "You win!");
  await sees(ana, `${MARKUP} wins`, ".result");
  await sees(ana, "most rounds won");
  assert.equal(await ana.locator(".winning-line").count(), 1);
  await button(friend, "Rematch").click();
  await sees(ana, "Rematch asked by");
  await inspect(ana, "result");

  await button(ana, "Rematch").click();
  await button(ana, "Resign").click();
  await inspect(ana, "resign");
  await answer(ana, "Cancel");
  assert.deepEqual(await ana.locator(".wins").allInnerTexts(), ["0", "2"]);
  await button(ana, "Resign").click();
  await answer(ana, "Resign");
  await sees(friend, "Ana resigned");
  await sees(ana, "You lose", ".result h2");
  assert.equal(await ana.locator(".verdict .icon").count(), 0);
  await button(ana, "Lobby").click();
  await sees(ana, "What shall we play?");
}

/** A short match of Dara that seat 0 wins by captures: it takes any trio, and seat 1 none. */
function shortDaraMatch() {
  const matches = Array.from({ length: 60 }, (_, salt) => {
    let { state } = dara.setup({ options: { rules: "standard" } });
    const moves: { seat: number; action: Action }[] = [];
    while (state.turn !== null) {
      const seat = state.turn;
      const options = legalActions(state).map((action) => {
        const step = dara.apply(state, action, { seat });
        assert.ok(!isRefusal(step));
        return { action, next: step.state };
      });
      const liked = options.filter(({ next }) => (next.phase === "capture") === (seat === 0));
      const pool = liked.length > 0 ? liked : options;
      const { action, next } = pool[(salt * 7 + moves.length * (salt + 3)) % pool.length];
      moves.push({ seat, action });
      state = next;
    }
    return state.result?.reason === "two_pieces" && state.result.winners[0] === 0 ? [moves] : [];
  });
  return matches.flat().sort((a, b) => a.length - b.length)[0];
}

export async function daraAgainstText(stage: Stage) {
  const page = await stage.visitor("Bia");
  await openRoom(page, "Dara", "dara");
  using telnet = await Deno.connect({ hostname: "127.0.0.1", port: stage.ports.text });
  const type = (line: string) => telnet.write(new TextEncoder().encode(`${line}\r\n`));
  await type("Caio\r\njoin dara\r\nsay good luck");
  await sees(page, "Caio good luck", ".chat-log");

  const moves = shortDaraMatch();
  const firstOf = (kind: string) => moves.findIndex(({ action }) => action.type === kind);
  for (const [index, { seat, action }] of moves.entries()) {
    const typed = daraText.format(action);
    if (seat === 1) {
      await sees(page, "Waiting for Caio", ".waiting-veil");
      if (index === 9) await inspect(page, "dara-waiting");
      await type(typed);
      continue;
    }
    const [first, second] = typed.split(" ");
    const offered = (cell: string, can: string) =>
      page.locator(`.can-${can}[aria-label^="${cell}:"]`);
    await offered(first, action.type).waitFor();
    if (index === firstOf("capture")) await inspect(page, "dara-capture");
    if (index === moves.findLastIndex(({ action }) => action.type === "move")) {
      await offered(first, "move").dragTo(button(page, new RegExp(`^${second}:`)));
      await sees(page, `${first}–${second}`, ".moves");
      continue;
    }
    await offered(first, action.type).click();
    if (index === firstOf("capture") - 1) await inspect(page, "dara");
    if (second) await offered(second, "target").click();
  }
  await sees(page, "You win!");
  await sees(page, "only two pieces left");

  await type("quit");
  assert.match(await new Response(telnet.readable).text(), /only two pieces left/);
}

export async function textOnlyGameAgainstBot(stage: Stage) {
  const page = await stage.visitor("Duda");
  await card(page, "Noughts").getByRole("button", { name: "Play a bot" }).click();
  await inspect(page, "bot");
  await answer(page, "Easy");
  await sees(page, "---+---+---", ".board-lines");
  await page.getByLabel("Your move").fill("z9");
  await page.keyboard.press("Enter");
  await sees(page, "off the board", ".refusal");
  await page.getByLabel("Your move").fill("b2");
  await page.keyboard.press("Enter");
  await sees(page, /\| X \|/, ".board-lines");
  await sees(page, /It was \w+\./, "[role=log].told");
  await page.reload();
  await sees(page, /It was \w+\./, "[role=log].told");

  const offer = page.locator(".legal button").first();
  const result = page.locator(".result");
  await button(page, "b2").waitFor({ state: "detached" });
  await offer.waitFor();
  await page.locator(".told p").nth(1).waitFor();
  await inspect(page, "text");
  assert.equal(await page.locator(".told p").count(), 2);
  await button(page, "Take back").click();
  await page.locator(".told p").first().waitFor({ state: "detached" });
  await button(page, "b2").waitFor();
  let move = "";
  while (!await result.isVisible()) {
    move = await offer.innerText();
    await offer.click();
    await button(page, move).waitFor({ state: "detached" });
    await offer.or(result).first().waitFor();
  }
  await page.getByRole("link", { name: "Replay" }).click();
  await page.getByLabel("Step", { exact: true }).press("End");
  const cellsBefore = "abc".indexOf(move[0]);
  const marked = new RegExp(`\\s${move[1]} ([ *XO]{3}\\|){${cellsBefore}}[ *]X`);
  await page.locator(".board-lines", { hasText: marked }).waitFor();
}
