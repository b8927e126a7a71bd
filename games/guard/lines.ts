/** Finds the line of a game's own source that is to blame. */
import { type Profiler, Session } from "node:inspector";
import { Script } from "node:vm";

const PARLOR = new URL("../../", import.meta.url).href;
const NOT_A_GAME = /^(games\/(contract|engine|guard|kit)|actors|server|protocol|terminal|cli)\//;

function isGameFile(url: string): boolean {
  if (!url.startsWith("file:") || /\/(node_modules|npm)\//.test(url)) return false;
  return !url.startsWith(PARLOR) || !NOT_A_GAME.test(url.slice(PARLOR.length));
}

/** The innermost place in an error's stack that is neither Parlor's nor a library's. */
export function lineOf(error: unknown): string | null {
  const places = error instanceof Error && error.stack?.match(/file:\S+:\d+(?=:\d+\)?$)/gm) || [];
  return places.find(isGameFile) ?? null;
}

/**
 * An interrupted loop leaves no stack, so it is found by sampling. The function that this returns
 * ends that, and gives the line where most of the time went.
 */
export function sampleLines(): () => Promise<string | null> {
  if (Deno.permissions.querySync({ name: "sys" }).state !== "granted") {
    return () => Promise.resolve(null);
  }
  const session = new Session();
  session.connect();
  session.post("Profiler.enable");
  // This drops the optimized code of the loop's first run, which the sampler would not know.
  session.post("Profiler.startPreciseCoverage", { callCount: true });
  session.post("Profiler.start");
  return () =>
    new Promise<string | null>((resolve) => {
      session.post("Profiler.stopPreciseCoverage");
      session.post(
        "Profiler.stop",
        (error, reply) => resolve(error ? null : busiest(reply.profile)),
      );
    }).finally(() => session.disconnect());
}

function busiest({ nodes }: Profiler.Profile): string | null {
  const [top] = nodes.filter(({ callFrame }) => isGameFile(callFrame.url))
    .flatMap(({ callFrame: { url, lineNumber }, hitCount: ticks = 0, positionTicks }) =>
      // Where V8 knows no more, it is the line at which the function begins.
      (positionTicks ?? [{ line: lineNumber + 1, ticks }]).map((position) => ({ url, ...position }))
    ).sort((a, b) => b.ticks - a.ticks);
  if (!top) return null;
  // That line is of the JavaScript that ran. An error made there has its stack mapped to the source.
  const there = { filename: top.url, lineOffset: top.line - 1, columnOffset: 1000 };
  return lineOf(new Script("new Error()", there).runInThisContext());
}
