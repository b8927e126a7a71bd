/** How walking feels in real Chromium, over a link with 150 ms of round trip. */
import { type Browser, chromium, type Page } from "playwright-core";
import { Client } from "../clients/sdk/mod.ts";
import type { Cell } from "../games/kit/grid.ts";
import { findProgram } from "../tests/support/programs.ts";
import type { Settings } from "./kit/benchmark.ts";
import { type Parlor, startParlor } from "./kit/parlor.ts";
import { atLeast, atMost, figure, type Report, under } from "./kit/report.ts";
import { slowLink } from "./kit/slow_link.ts";
import { largest, median, percentile, sum } from "./kit/statistics.ts";

const SLOW = { roundTripMs: 150, jitterMs: 25 };
/** Long enough for every answer to arrive and every glide to end. */
const REST_MS = 600;

/** Each game's walker has a straight track, along a row. */
const TRACKS = {
  bombman: { sprite: ".fighter", cells: 10, options: { timeLimitMs: 3_600_000 } },
  treasure: {
    sprite: ".walker",
    cells: 16,
    options: { size: 16, treasures: 0, rooms: 1, seats: 2, seed: 1, timeLimitMs: 3_600_000 },
  },
} as const;

type GameId = keyof typeof TRACKS;

/** Where the walker is drawn in a frame, in cells, so many milliseconds after the key went down. */
interface Frame extends Cell {
  readonly ms: number;
}

interface Walk {
  readonly reactionsMs: readonly number[];
  readonly cellsPerSecond: number;
  readonly stepsBack: number;
  readonly mismatches: number;
}

/** Holds a key, and films the walker until it is at rest. The first frame is from before. */
async function film(page: Page, sprite: string, key: string, heldMs: number): Promise<Frame[]> {
  const camera = await page.evaluateHandle((sprite) => {
    const element = document.querySelector(sprite)!;
    const place = () => {
      const { e, f } = new DOMMatrix(getComputedStyle(element).transform);
      return { col: e / 10 - 0.5, row: f / 10 - 0.5 };
    };
    const camera = { frames: [{ ms: 0, ...place() }], on: true };
    addEventListener("keydown", ({ timeStamp }) => {
      requestAnimationFrame(function shoot() {
        camera.frames.push({ ms: performance.now() - timeStamp, ...place() });
        if (camera.on) requestAnimationFrame(shoot);
      });
    }, { once: true, capture: true });
    return camera;
  }, sprite);
  await page.keyboard.press(key, { delay: heldMs });
  await page.waitForTimeout(REST_MS);
  return camera.evaluate((camera) => Object.assign(camera, { on: false }).frames);
}

async function walk(
  { browser, parlor, port }: { browser: Browser; parlor: Parlor; port: number },
  game: GameId,
  { taps, runs }: { taps: number; runs: number },
): Promise<Walk> {
  const { sprite, cells, options } = TRACKS[game];
  const room = `${game}-${port}`;
  const rival = new Client(`tcp://127.0.0.1:${parlor.tcp.port}`);
  await using stack = new AsyncDisposableStack();
  stack.defer(() => rival.close());
  await rival.request("hello", { name: `r-${room}` });
  await rival.request("create", { game, room, options });
  const page = stack.use(await browser.newPage({ locale: "en-US" }));
  await page.goto(`http://127.0.0.1:${port}/#/room/${room}`);
  await page.locator("input[name=name]").fill(`p-${room}`);
  await page.keyboard.press("Enter");
  if (game === "bombman") {
    await rival.request("ready");
    await page.getByRole("button", { name: "I am ready" }).click();
  }
  await page.locator(".pad").first().waitFor();
  await page.waitForTimeout(REST_MS);

  const onServer = (): Cell => rival.game(game).state!.view!.players[1];
  let mismatches = 0;
  async function go(way: number, heldMs: number): Promise<Frame[]> {
    const frames = await film(page, `${sprite}[data-seat="1"]`, way > 0 ? "d" : "a", heldMs);
    const [drawn, { row, col }] = [frames.at(-1)!, onServer()];
    if (Math.round(drawn.row) !== row || Math.round(drawn.col) !== col) mismatches++;
    return frames.map((frame) => ({ ...frame, col: (frame.col - frames[0].col) * way }));
  }

  const acrossMs = cells * 100 + 400;
  await go(-1, acrossMs);
  const reactionsMs: number[] = [];
  for (let tap = 0; tap < taps; tap++) {
    const frames = await go(tap % 2 === 0 ? 1 : -1, 0);
    reactionsMs.push(frames.find(({ col }) => col > 0.001)?.ms ?? Infinity);
  }
  const speeds: number[] = [];
  let stepsBack = 0;
  for (let run = 0; run < runs; run++) {
    const frames = await go(run % 2 === 0 ? 1 : -1, acrossMs);
    stepsBack += frames.slice(1).filter(({ col }, at) => col < frames[at].col - 0.001).length;
    // From the second step on, since a key must be held a moment before it repeats.
    const [from, to] = [1.5, cells - 1.5].map((far) => frames.find(({ col }) => col >= far)?.ms);
    speeds.push(1000 * (cells - 3) / ((to ?? NaN) - (from ?? NaN)));
  }
  return { reactionsMs, cellsPerSecond: median(speeds), stepsBack, mismatches };
}

export async function feel({ quick }: Settings): Promise<Report> {
  const executablePath = findProgram("chromium");
  if (!executablePath) throw new Error("This needs Chromium: apt-get install chromium");
  await using parlor = await startParlor({ limited: true });
  await using browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  const direct = { browser, parlor, port: parlor.websocket.port };
  using proxy = await slowLink(direct.port, SLOW);
  const size = quick ? { taps: 6, runs: 2 } : { taps: 40, runs: 8 };

  const walks: { game: GameId; near: Walk; far: Walk }[] = [];
  for (const game of ["bombman", "treasure"] as const) {
    const near = await walk(direct, game, { ...size, taps: 0 });
    walks.push({ game, near, far: await walk({ ...direct, port: proxy.port }, game, size) });
  }
  const p95 = ({ reactionsMs }: Walk): number => percentile(reactionsMs, 95);
  const slow = walks.map(({ far }) => far);
  const ratios = walks.map(({ near, far }) => 100 * far.cellsPerSecond / near.cellsPerSecond);
  return {
    details: {
      columns: ["Game", "Key to movement, p95 ms", "Cells a second", "With no delay"],
      rows: walks.map((
        { game, near, far },
      ) => [game, p95(far), far.cellsPerSecond, near.cellsPerSecond]),
    },
    figures: [
      figure("Key to first movement, p95", largest(slow.map(p95)), "ms", under(50)),
      figure("Frames with a step back", sum(slow.map((far) => far.stepsBack)), "", atMost(0)),
      figure("Speed against no delay, least", Math.min(...ratios), "%", atLeast(95)),
      figure("Speed against no delay, most", Math.max(...ratios), "%", atMost(105)),
      figure("Rests off the server's cell", sum(slow.map((far) => far.mismatches)), "", atMost(0)),
    ],
  };
}
