import type { VNode } from "preact";
import { useFetched, useVisit } from "../hooks.ts";

/** What the server refused this player or their robot. Absent while there is nothing to learn. */
export function Refusals(): VNode | null {
  const { t, client, language } = useVisit();
  const items = useFetched(() => client.request("refusals")).value?.items ?? [];
  if (items.length === 0) return null;
  return (
    <details class="card stack">
      <summary>{t("refusals", { count: items.length })}</summary>
      <ul class="entries">
        {items.map(({ time, code, message, room }, index) => (
          <li key={index}>
            <div>
              <p style={{ overflowWrap: "anywhere" }}>{message}</p>
              <p class="muted small">
                {new Date(time).toLocaleString(language)} · <code>{code}</code>
                {room && " · "}
                <bdi>{room}</bdi>
              </p>
            </div>
          </li>
        ))}
      </ul>
    </details>
  );
}
