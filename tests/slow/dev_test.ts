/** `parlor dev`, as an author uses it: a new project, an editor's saves, and a browser. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { assertAccessible, browserTest, launchBrowser } from "../support/browser.ts";
import { FREE_PORTS, ROOT, scratchFolder, whenReady } from "../support/live.ts";
import { succeed } from "../support/run.ts";

browserTest("parlor dev follows each save, and keeps the match as far as it fits", async () => {
  using folder = scratchFolder();
  const here = { cwd: folder.path };
  const parlor = ["run", "-A", "--no-config", `${ROOT}bin/parlor.mjs`];
  await succeed(Deno.execPath(), [...parlor, "new", "pebbles"], here);
  const args = [...parlor, "dev", ...FREE_PORTS, "--dev-port=0", "--log-format=json"];
  const options = { ...here, args, stdout: "piped", stderr: "piped" } as const;
  const dev = await whenReady(new Deno.Command(Deno.execPath(), options).spawn());
  await using ending = new AsyncDisposableStack();
  ending.defer(async () => {
    assert.equal((await dev.kill("SIGTERM")).code, 0, dev.output.stderr);
    await dev.closeClients();
  });
  await using browser = await launchBrowser();
  const page = await browser.open(dev.ready.workbench);

  const pane = (name: string) => page.getByRole("region", { name });
  const stones = (count: number) =>
    pane("Spectator").getByRole("img", { name: new RegExp(`: ${count}$`) }).waitFor();
  const problem = (text: RegExp) => page.getByRole("alert").getByText(text).first().waitFor();
  /** As an editor that replaces the file. It returns the way to undo that. */
  function edit(name: string, old: string, typed: string) {
    const path = join(here.cwd, name);
    const save = (text: string) => {
      Deno.writeTextFileSync(`${path}~`, text);
      Deno.renameSync(`${path}~`, path);
    };
    const before = Deno.readTextFileSync(path);
    assert.ok(before.includes(old), old);
    save(before.replace(old, typed));
    return async (left: number) => {
      save(before);
      await page.locator(".banner.danger").first().waitFor({ state: "detached" });
      await stones(left);
    };
  }

  await pane("Seat 0").getByRole("button", { name: "Take 1" }).click();
  await pane("Seat 1").getByRole("button", { name: "Take 3" }).click();
  await stones(11);
  await page.locator(".raw").getByText('"stones": 11').waitFor();
  await assertAccessible(page);

  edit("pebbles.ts", "default(15)", "default(20)");
  await stones(16);
  let undo = edit("pebbles.ts", "TAKES = [1, 2, 3]", "TAKES = [1, 2]");
  await problem(/up to step 1 of 2.*Take from 1 to 2/);
  await stones(19);
  await undo(16);
  undo = edit("pebbles.ts", "const TAKES", "const const TAKES");
  await problem(/Cannot load the game.*pebbles\.ts:12/s);
  await undo(16);
  undo = edit("pebbles.ts", "const most =", "Math.random(); const most =");
  await problem(/apply calls Math\.random.*pebbles\.ts:\d+/);
  await undo(16);
  undo = edit("pebbles.ts", "const most =", "for (;;); const most =");
  await problem(/apply ran for over/);
  await undo(16);
  undo = edit("pebbles_board.tsx", "<>", "<");
  await problem(/The board of pebbles: .*pebbles_board\.tsx:\d+/);
  await undo(16);
  undo = edit("pebbles_board.tsx", "length: view.stones", "length: view.no.such");
  await problem(/The board threw/);
  await pane("Spectator").locator(".board-lines").getByText("Stones left: 16").waitFor();
  await undo(16);

  await page.getByRole("button", { name: "Previous" }).click();
  await stones(19);
  await pane("Seat 1").getByLabel("A move").fill("2");
  await page.keyboard.press("Enter");
  await stones(17);
  for (const seat of ["Seat 0", "Seat 1"]) {
    await pane(seat).getByLabel("Played by").selectOption("hard");
  }
  await page.getByText(/Won by Seat \d: the last stone/).waitFor();

  const ana = await dev.player("Ana");
  await ana.ok("create", { game: "pebbles" });
  await ana.ok("bot");
  assert.equal(ana.state.view.stones, 20);
});
