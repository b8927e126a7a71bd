import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { IconButton } from "./button.tsx";
import { UI_STRINGS, useStrings } from "./language.ts";

interface ScrubberProps {
  readonly step: number;
  /** The last step. */
  readonly steps: number;
  readonly onStep: (step: number) => void;
}

/** Playback aims to take this long, within the bounds on one step. */
const PLAYBACK_MS = 40_000;
const FASTEST_STEP_MS = 80;
const SLOWEST_STEP_MS = 700;

/** Moves through a replay: by dragging, step by step, or playing on its own. */
export function Scrubber({ step, steps, onStep }: ScrubberProps): VNode {
  const t = useStrings(UI_STRINGS);
  const [playing, setPlaying] = useState(false);

  useEffect(() => {
    if (!playing) return;
    if (step >= steps) return setPlaying(false);
    const stepMs = Math.min(SLOWEST_STEP_MS, Math.max(FASTEST_STEP_MS, PLAYBACK_MS / steps));
    const timer = setTimeout(() => onStep(step + 1), stepMs);
    return () => clearTimeout(timer);
  }, [playing, step, steps]);

  function goTo(wanted: number): void {
    setPlaying(false);
    onStep(Math.min(steps, Math.max(0, wanted)));
  }

  function toggle(): void {
    if (!playing && step >= steps) onStep(0);
    setPlaying(!playing);
  }

  const toggleName = playing ? "pause" : "play";
  return (
    <div class="scrubber">
      <IconButton icon={toggleName} look="primary" label={t(toggleName)} onClick={toggle} />
      <IconButton icon="previous" label={t("previous")} onClick={() => goTo(step - 1)} />
      <IconButton icon="next" label={t("next")} onClick={() => goTo(step + 1)} />
      <input
        type="range"
        aria-label={t("step")}
        min={0}
        max={steps}
        value={step}
        onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
      />
      <span class="muted small number">{t("step_of", { step, steps })}</span>
    </div>
  );
}
