/** Challenges, whispers, several seats and coming back, through the page. */
import assert from "node:assert/strict";
import { PHONE } from "../../support/browser.ts";
import { answer, button, giveName, inspect, sees, type Stage } from "./stage.ts";

export async function friendsAndSeats(stage: Stage) {
  const gina = await stage.visitor("Gina");
  const tito = await stage.program("Tito");
  await button(gina, "Challenge or whisper to Tito").click();
  const whispered = new Promise((resolve) => tito.on("whisper", resolve));
  await gina.getByLabel("Only Tito sees this").fill("a game?");
  await gina.keyboard.press("Enter");
  assert.partialDeepStrictEqual(await whispered, {
    type: "whisper",
    from: "Gina",
    text: "a game?",
  });
  await tito.request("tell", { name: "Gina", text: "yes!" });
  await sees(gina, "Tito yes!", "dialog");
  await inspect(gina, "contact");
  const invited = new Promise<{ room: string }>((resolve) => tito.on("invitation", resolve));
  await answer(gina, "Challenge");
  await sees(gina, "Tic-tac-toe: Tito", "dialog");
  await answer(gina, "Challenge");
  await tito.request("decline", await invited);
  await sees(gina, "Tito has declined");

  await tito.request("challenge", { name: "Gina", game: "tictactoe", slow: true });
  await tito.request("say", { text: "good luck" });
  await button(gina, "Accept").click();
  await sees(gina, "Tito good luck", ".chat-log");
  await button(gina, "To the lobby").click();
  await sees(gina, "Your games");
  await gina.evaluate(`
    Object.defineProperty(document, "hidden", { get: () => globalThis.away });
    globalThis.Notification = class {
      static permission = "granted";
      static requestPermission = async () => "granted";
      constructor(title, { body }) { globalThis.notified = title + ": " + body; }
    };
  `);
  await gina.locator(".account").click();
  await gina.getByLabel("Notify me").check();
  await gina.keyboard.press("Escape");
  await gina.evaluate("globalThis.away = true");
  await tito.request("act", { text: "b2" });
  await gina.waitForFunction(() => document.title.includes("Your turn"));
  assert.equal(await gina.evaluate("globalThis.notified"), "Your turn: Tic-tac-toe");
  await tito.request("tell", { name: "Gina", text: "your move" });
  await sees(gina, "your move", ".news");
  await gina.reload();
  await sees(gina, "your move", ".news");
  await button(gina, "Open").waitFor();
  await inspect(gina, "your-games");

  const second = await gina.context().newPage();
  await second.goto(stage.url);
  await giveName(second, "gina");
  await button(second, "a1: empty").click();
  await tito.until(({ view }) => (view as { turn: number }).turn === 0);
  await tito.request("act", { text: "c1" });
  await gina.bringToFront();
  await button(gina, "Open").click();
  await button(gina, "a3: empty").click();
  await button(second, "a3: O").waitFor();
  await second.close();
  await inspect(gina, "news-in-a-room");
  await button(gina, "To the lobby").click();
  await sees(gina, "Your games");
  await tito.request("resign");
  await sees(gina, /While you were away, you won.*resignation/, ".news");
  await inspect(gina, "news");
  const cards = gina.locator(".news .card");
  const count = await cards.count();
  await button(gina, "Dismiss").first().click();
  await cards.nth(count - 1).waitFor({ state: "detached" });
  // The second half of a double click, which lands on the card that has moved up.
  await button(gina, "Dismiss").first().dispatchEvent("click", { detail: 2 });
  await gina.getByRole("link", { name: "News" }).click();
  await cards.nth(count).waitFor();
  assert.equal(await button(gina, "Dismiss").count(), count - 1);
  await inspect(gina, "past-news");

  await gina.locator(".account").click();
  await answer(gina, "Log out");
  await sees(gina, "erases your name and your history", "dialog");
}

export async function matchesElsewhere(stage: Stage) {
  const zelia = await stage.visitor("Zelia", PHONE);
  const [vasco, xana] = [await stage.program("Vasco"), await stage.program("Xana")];
  await vasco.request("challenge", { name: "Zelia", game: "dara" });
  await button(zelia, "Accept").click();
  await vasco.until(({ status }) => status === "playing");
  await vasco.request("park");
  await sees(zelia, "Vasco: away", ".hold");
  await inspect(zelia, "rival-away");
  await vasco.request("join", { room: vasco.seats[0].room });

  await zelia.goto(`${stage.url}#/history`);
  await sees(zelia, "Your Dara match goes on.", ".top-line");
  await inspect(zelia, "match-behind-history");
  await zelia.locator(".top-line").getByRole("link", { name: "Open" }).click();
  await xana.request("challenge", { name: "Zelia", game: "tictactoe" });
  await button(zelia, "Menu").click();
  await button(zelia, "Accept").click();
  await answer(zelia, "Step away");
  await sees(zelia, /Dara: your seat is held for \d:\d\d/, ".top-line");
  await inspect(zelia, "seat-held");
  await zelia.locator(".top-line").getByRole("button", { name: "Open" }).click();
  await answer(zelia, "Step away");
  await sees(zelia, "Tic-tac-toe: your seat is held", ".top-line");
  await vasco.until(({ players }) => players.every(({ connected }) => connected));
}

export async function offersAndAbort(stage: Stage) {
  const olga = await stage.visitor("Olga");
  const ulisses = await stage.program("Ulisses");
  await ulisses.request("challenge", { name: "Olga", game: "tictactoe" });
  await button(olga, "Accept").click();
  await button(olga, "Abort").waitFor();
  await ulisses.request("draw");
  await ulisses.request("act", { text: "b2" });
  await ulisses.request("takeback");
  await sees(olga, "Ulisses asks to take a move back. Ulisses offers a draw.");
  await inspect(olga, "offers");
  await button(olga, "Allow the takeback").click();
  await button(olga, "b2: empty").waitFor();
  assert.equal(await olga.locator(".moves li").count(), 0);
  await button(olga, "Decline").click();
  await ulisses.until(({ players }) => !players.some(({ draw }) => draw));
  await button(olga, "Abort").click();
  await sees(olga, "The match is over");
  await inspect(olga, "aborted");
  await olga.locator(".result").getByRole("button", { name: "Lobby" }).click();
  await ulisses.until(({ players }) => players.some(({ left }) => left));
  await ulisses.request("rematch");
  await button(olga, "Accept").click();
  await ulisses.until(({ status }) => status === "playing");
}
