import { adminServer, duel } from "../../server/admin/console.ts";
import { eventually } from "../../server/cluster/servers.ts";
import { assertAccessible, browserTest, launchBrowser, PHONE } from "../../support/browser.ts";
import { addedGame } from "../../support/crowd_game.ts";
import { stillClock } from "../../support/still_clock.ts";

const SCREENSHOTS = Deno.env.get("PARLOR_SCREENSHOTS");
const TICK = { type: "setTimer", key: "tick", afterMs: 30 };

browserTest("a room's page says that it is slowed, for as long as it is", async () => {
  const clock = stillClock();
  let ticking = true;
  const costly = addedGame({
    seats: { min: 2, max: 2 },
    setup: () => ({ state: { total: 0, own: [0, 0] }, effects: [TICK] }),
    on(state: object, { type }: { type: string }) {
      if (type !== "timer" || !ticking) return undefined;
      // A step may be made twice.
      clock.jump(20);
      return { state, effects: [TICK] };
    },
  });
  await using browser = await launchBrowser();
  await using server = await adminServer({ games: [costly] }, { clock });
  // A busy node waits for its next beat to commit and to stop, which a still clock never brings.
  Object.assign(server.core.services.load, { untilCommit: () => 0, stop: () => Promise.resolve() });
  await duel(server, "count");
  await eventually(async () => {
    clock.jump(5);
    return (await server.get("rooms")).items[0].slowed;
  });

  const page = await browser.open(`${server.origin}/login#token=${server.adminToken}`, PHONE);
  await page.getByRole("navigation").getByRole("link", { name: "Rooms" }).click();
  await page.getByRole("link", { name: "den" }).click();
  const open = page.getByRole("button", { name: "Close room" });
  await open.waitFor();
  const badge = page.getByText("Slowed", { exact: true });
  await badge.waitFor();
  await assertAccessible(page);
  if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/slowed.png` });

  // The ticks end long before the mark goes, so the room's feed then has nothing else to tell.
  ticking = false;
  await eventually(() => {
    clock.jump(250);
    return badge.isHidden();
  });
  await open.waitFor();
});
