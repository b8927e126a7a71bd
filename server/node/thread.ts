import { getLogger } from "@logtape/logtape";
import { hasDescriptors } from "../deno_workarounds/descriptors.ts";
import type { Report } from "./thread_work.ts";

const log = getLogger(["parlor", "thread"]);

/** A worker takes about half as many, and Deno aborts the whole process if it cannot have them. */
const DESCRIPTORS_TO_START = 16;

interface Job<Task, Outcome> extends PromiseWithResolvers<Outcome> {
  readonly task: Task;
}

/**
 * A worker that does tasks in order. It starts with the first, so a server that has none never pays
 * for it. Its callers wait for each outcome, which bounds its line.
 */
export class Thread<Task, Outcome> implements AsyncDisposable {
  readonly #jobs: Job<Task, Outcome>[] = [];
  #worker: Worker | null = null;
  #usable = true;

  /** `script` calls `workOn`. While it cannot run, or once it is ended, tasks go to `instead`. */
  constructor(
    private readonly script: string,
    private readonly instead: (task: Task) => Promise<Outcome>,
  ) {}

  run(task: Task): Promise<Outcome> {
    const canRun = this.#usable && (this.#worker || hasDescriptors(DESCRIPTORS_TO_START));
    if (!canRun) return this.instead(task);
    const job = { task, ...Promise.withResolvers<Outcome>() };
    (this.#worker ??= this.#start()).postMessage(task);
    this.#jobs.push(job);
    return job.promise;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#usable = false;
    await Promise.allSettled(this.#jobs.map(({ promise }) => promise));
    this.#worker?.terminate();
  }

  #start(): Worker {
    const worker = new Worker(this.script, { type: "module" });
    worker.onmessage = ({ data: report }: MessageEvent<Report<Outcome>>) => {
      const { resolve, reject } = this.#jobs.shift()!;
      if ("error" in report) reject(report.error);
      else resolve(report.outcome);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      log.warn("A thread cannot run, so matches may pause for its work: {why}", {
        why: event.message,
      });
      this.#usable = false;
      for (const { task, resolve } of this.#jobs.splice(0)) resolve(this.instead(task));
    };
    return worker;
  }
}
