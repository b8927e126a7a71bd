import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { TraceLine } from "../../../protocol/admin.ts";
import { subscribe, url } from "../api.ts";
import { timeOfDay } from "../format.ts";
import { useTail } from "../hooks.ts";
import { View } from "../parts.tsx";

const LINES_KEPT = 500;
const DIRECTIONS = { in: "client", out: "server", note: "" };
const CONTROL_PICTURES = 0x2400;

/** A stray control character is often what is wrong with a client, so each is made visible. */
function visible(text: string): string {
  return text.replace(/\r?\n$/, "").replaceAll("\r\n", "\n").replace(
    // deno-lint-ignore no-control-regex
    /[\x00-\x09\x0b-\x1f]/g,
    (control) => String.fromCharCode(CONTROL_PICTURES + control.charCodeAt(0)),
  );
}

export function Trace({ subject: name }: { readonly subject: string }): VNode {
  const [tracing, setTracing] = useState(true);
  const [problem, setProblem] = useState(false);
  const [lines, setLines] = useState<readonly (TraceLine & { serial: number })[]>([]);
  const log = useTail<HTMLDivElement>();

  useEffect(() => {
    if (!tracing) return;
    function line(line: TraceLine): void {
      setProblem(false);
      setLines((
        kept,
      ) => [...kept.slice(1 - LINES_KEPT), { ...line, serial: (kept.at(-1)?.serial ?? 0) + 1 }]);
    }
    return subscribe(url(["players", name, "trace"]), { line }, () => setProblem(true));
  }, [tracing]);

  const tools = (
    <>
      <button type="button" class="button" onClick={() => setLines([])}>Clear</button>
      <button type="button" class="button primary" onClick={() => setTracing(!tracing)}>
        {tracing ? "Stop" : "Go on"}
      </button>
    </>
  );
  const about =
    "Every line to and from this player's connection, with passwords and tokens blanked.";
  return (
    <View title={`Trace of ${name}`} about={about} tools={tools}>
      {problem && tracing && (
        <p class="banner warn" role="status">Waiting for a player of this name…</p>
      )}
      <div ref={log} class="card trace" role="log" aria-live="off" aria-label="Lines" tabIndex={0}>
        {lines.length === 0 && <p class="empty">No line yet.</p>}
        {lines.map(({ serial, date, direction, text }) => (
          <p key={serial} class={direction}>
            <time>{timeOfDay(date)}</time>
            <b>{DIRECTIONS[direction]}</b>
            <bdi dir="ltr">{visible(text)}</bdi>
          </p>
        ))}
      </div>
    </View>
  );
}
