const STOP_SIGNALS: Deno.Signal[] = Deno.build.os === "windows"
  ? ["SIGINT"]
  : ["SIGINT", "SIGTERM"];

/**
 * Resolves at the first of these signals. The listeners stay, since one Ctrl-C can arrive several
 * times through a launcher.
 */
export function stopSignal(signals: readonly Deno.Signal[] = STOP_SIGNALS): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of signals) Deno.addSignalListener(signal, () => resolve());
  });
}
