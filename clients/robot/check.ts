import { plainText } from "../../protocol/names.ts";
import type { Check, Subjects } from "./expect.ts";
import { Robot } from "./robot.ts";

export interface Verdict {
  readonly subject: string;
  readonly rule: string;
  readonly passed: boolean;
  /** What was expected and what came. */
  readonly problem?: string;
}

export interface CheckOptions {
  /** For each rule. */
  readonly timeoutMs: number;
  /** Ends the run early. The rules that were not decided get no verdict. */
  readonly signal?: AbortSignal;
  /** Called with each verdict, in the order of `subjects`. */
  report?(verdict: Verdict): void;
}

/** Plays the server at `url`. Subjects run side by side, and the rules of each in turn. */
export async function checkServer(
  url: string,
  subjects: Subjects,
  options: CheckOptions,
): Promise<Verdict[]> {
  const pending = Object.entries(subjects).flatMap(([name, checks]) => {
    let previous: Promise<Verdict | null> = Promise.resolve(null);
    return Object.entries(checks)
      .map((check) => previous = previous.then(() => judge(url, name, check, options)));
  });
  const verdicts: Verdict[] = [];
  for await (const verdict of pending) {
    if (!verdict) continue;
    verdicts.push(verdict);
    options.report?.(verdict);
  }
  return verdicts;
}

async function judge(
  url: string,
  subject: string,
  [rule, run]: [string, Check],
  { timeoutMs, signal }: CheckOptions,
): Promise<Verdict | null> {
  if (signal?.aborted) return null;
  // With whole views nothing rests on a game's `patch`, which the server shares.
  const robot = new Robot(url, { views: true, patient: true });
  const { promise: givenUp, reject } = Promise.withResolvers<never>();
  const giveUp = (): void => reject(new Error(`it did not happen within ${timeoutMs / 1000} s`));
  const timer = setTimeout(giveUp, timeoutMs);
  signal?.addEventListener("abort", giveUp);
  try {
    await Promise.race([run(robot), givenUp]);
    return { subject, rule, passed: true };
  } catch (error) {
    const problem = plainText((error as Error).message);
    return signal?.aborted ? null : { subject, rule, passed: false, problem };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
    await robot.dismiss();
  }
}
