import type { VNode } from "preact";
import type { GameInfo } from "../../sdk/mod.ts";
import { type Choice, InlineField, SelectField } from "../../ui/form.tsx";
import { durationText } from "../../ui/units.ts";
import { useVisit } from "../hooks.ts";

const SLOW_TURNS_MS = [1, 3, 7, 14].map((days) => days * 86_400_000);

/** The options that a slow pace takes the place of. */
export const CLOCK_OPTIONS = ["turnMs", "bankMs", "incrementMs"];

interface Props {
  readonly info: GameInfo;
  /** The time for a move of a slow game, or 0. */
  readonly slowMs: number;
  readonly onSlowMs: (ms: number) => void;
}

export function TermsFields({ info, slowMs, onSlowMs }: Props): VNode {
  const { t, language } = useVisit();
  const slowPaces = SLOW_TURNS_MS.map((ms): Choice => {
    const time = durationText(ms, language);
    return [ms, t("terms.slow_pace", { time })];
  });
  return (
    <>
      <InlineField label={t("terms.unrated_note")} type="checkbox" name="unrated" />
      {info.options.some(({ name }) => name === "turnMs") && (
        <SelectField
          label={t("terms.pace")}
          name="pace"
          value={slowMs}
          onChoose={(ms) => onSlowMs(Number(ms))}
          choices={[[0, t("terms.quick")], ...slowPaces]}
        />
      )}
    </>
  );
}

/** A form's options with its pace. A chess clock replaces a limit for each turn that was left as it was. */
export function paced(
  info: GameInfo,
  options: Record<string, unknown>,
  slowMs: number,
): Record<string, unknown> {
  if (slowMs > 0) return { ...options, turnMs: slowMs };
  const usual = info.options.find(({ name }) => name === "turnMs")?.default;
  return options.bankMs && options.turnMs === usual ? { ...options, turnMs: undefined } : options;
}
