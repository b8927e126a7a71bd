import type { VNode } from "preact";
import type { State } from "../../sdk/mod.ts";
import { durationText, isDuration } from "../../ui/units.ts";
import { useVisit } from "../hooks.ts";
import { Panel } from "../parts.tsx";

/** How this room differs from the usual game. */
export function ChangedOptions({ state }: { readonly state: State }): VNode | null {
  const visit = useVisit();
  const { t, language } = visit;
  const changed = (visit.gameInfo(state.game)?.options ?? []).filter(({ name, default: usual }) =>
    name !== "countInMs" && JSON.stringify(state.options[name] ?? usual) !== JSON.stringify(usual)
  );
  if (changed.length === 0) return null;
  return (
    <Panel title={t("options")}>
      <ul class="changed-options small">
        {changed.map(({ name, description, schema }) => {
          const value = state.options[name];
          const plain = typeof value === "boolean" ? t(value ? "yes" : "no") : String(value);
          return (
            <li key={name}>
              {description}:{" "}
              <b>{isDuration(schema) ? durationText(Number(value), language) : plain}</b>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
