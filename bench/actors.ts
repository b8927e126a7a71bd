/** The actor runtime with nothing on top. */
import type { Settings } from "./kit/benchmark.ts";
import { denoScript, Program } from "./kit/program.ts";
import { atLeast, atMost, figure, type Report } from "./kit/report.ts";

export async function actors({ quick }: Settings): Promise<Report> {
  await using ring = new Program(
    denoScript("bench/programs/ring.ts", quick ? "3" : "15"),
    "server",
  );
  const { perSecond, idleBytes } = await ring.nextLine<Record<"perSecond" | "idleBytes", number>>();
  return {
    figures: [
      figure("Messages a second", perSecond / 1e6, "million", atLeast(5)),
      figure("Heap for each idle actor", idleBytes, "bytes", atMost(500)),
    ],
  };
}
