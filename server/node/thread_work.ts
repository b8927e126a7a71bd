/** The worker's side of a `Thread`. It imports nothing, so that a worker starts quickly. */

export type Report<Outcome> = { readonly outcome: Outcome } | { readonly problem: string };

export function workOn<Task, Outcome>(work: (task: Task) => Outcome): void {
  const report: (report: Report<Outcome>) => void = (report) => self.postMessage(report);
  self.onmessage = ({ data: task }: MessageEvent<Task>): void => {
    try {
      report({ outcome: work(task) });
    } catch (error) {
      report({ problem: error instanceof Error ? error.message : String(error) });
    }
  };
}
