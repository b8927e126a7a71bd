/** The worker's side of a `Thread`. It imports nothing, so that a worker starts quickly. */

export type Report<Outcome> = { readonly outcome: Outcome } | { readonly error: unknown };

/** Outcomes are reported in the order of their tasks. */
export function workOn<Task, Outcome>(work: (task: Task) => Outcome | Promise<Outcome>): void {
  const report: (report: Report<Outcome>) => void = (report) => self.postMessage(report);
  let done = Promise.resolve();
  self.onmessage = ({ data: task }: MessageEvent<Task>): void => {
    done = done.then(async () => report({ outcome: await work(task) }))
      .catch((error) => report({ error }));
  };
}
