import type { VNode } from "preact";
import { Button } from "../../ui/button.tsx";
import { useVisit } from "../hooks.ts";

const LEVELS = ["easy", "normal", "hard"] as const;
export type BotLevel = typeof LEVELS[number];

export function BotLevels({ onPick }: { readonly onPick: (level: BotLevel) => void }): VNode {
  const { t } = useVisit();
  return (
    <div class="bot-levels" role="group" aria-label={t("add_bot")}>
      {LEVELS.map((level) => (
        <Button key={level} onClick={() => onPick(level)}>{t(`level.${level}`)}</Button>
      ))}
    </div>
  );
}
