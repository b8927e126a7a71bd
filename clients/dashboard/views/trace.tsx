import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { TraceLine } from "../../../protocol/admin.ts";
import { Button } from "../../ui/button.tsx";
import { Field, type Fields } from "../../ui/form.tsx";
import { Action } from "../action.tsx";
import { subscribe, url } from "../api.ts";
import { timeOfDay } from "../format.ts";
import { useTail } from "../hooks.ts";
import { View } from "../parts.tsx";
import { ADDRESS } from "./sanctions.tsx";
import { linkTo, type Route } from "../route.ts";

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

export function NewTrace(): VNode {
  function go(field: Fields): string {
    const subject = field("subject");
    location.hash = linkTo(ADDRESS.test(subject) ? "addresses" : "players", subject);
    return "Now start the client.";
  }
  return (
    <Action label="Trace a client" title="Trace a client" confirm="Trace" run={go}>
      <p>
        Shows each new connection from its first line. An address also finds a client that never
        gives a name.
      </p>
      <Field label="Name or IP address" name="subject" required autofocus placeholder="127.0.0.1" />
    </Action>
  );
}

export function Trace({ section, subject }: Route): VNode {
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
    return subscribe(
      url([section, subject, "trace"], { wait: true }),
      { line },
      () => setProblem(true),
    );
  }, [tracing]);

  const tools = (
    <>
      <Button onClick={() => setLines([])}>Clear</Button>
      <Button look="primary" onClick={() => setTracing(!tracing)}>
        {tracing ? "Stop" : "Go on"}
      </Button>
    </>
  );
  const about = "Every line to and from the client, with passwords and tokens blanked.";
  return (
    <View title={`Trace of ${subject}`} about={about} tools={tools}>
      {problem && tracing && (
        <p class="banner warn" role="status">The trace is not running. Trying again…</p>
      )}
      <div ref={log} class="card trace" role="log" aria-live="off" aria-label="Lines" tabIndex={0}>
        {lines.length === 0 && <p class="empty">No line yet.</p>}
        {lines.map(({ serial, date, direction, text, connection }) => (
          <p key={serial} class={direction}>
            <time>{timeOfDay(date)}</time>
            <b>
              {DIRECTIONS[direction]}
              {connection && <small>#{/\d+/.exec(connection)?.[0]}</small>}
            </b>
            <bdi dir="ltr">{visible(text)}</bdi>
          </p>
        ))}
      </div>
    </View>
  );
}
