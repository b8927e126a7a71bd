import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { KeyBinding } from "../../games/contract/text.ts";
import { ARROWS } from "../../games/kit/board/keys.ts";
import { Button } from "./button.tsx";

interface Props {
  /** With their labels in words. */
  readonly keys: readonly KeyBinding<unknown>[];
  readonly act: (action: unknown) => void;
}

const SIGNS: Readonly<Record<string, string>> = {
  up: "↑",
  down: "↓",
  left: "←",
  right: "→",
  " ": "␣",
};

/** A game's single keys, for one that has no board: they act at once, and each is a button too. */
export function KeyButtons({ keys, act }: Props): VNode | null {
  useEffect(() => {
    function pressed(event: KeyboardEvent): void {
      const busy = (event.target as Element).closest?.("input, textarea, select, dialog");
      if (busy || event.ctrlKey || event.metaKey || event.altKey) return;
      const name = ARROWS[event.key] ?? event.key.toLowerCase();
      const binding = keys.find(({ key }) => key === name);
      if (!binding) return;
      event.preventDefault();
      act(binding.action);
    }
    addEventListener("keydown", pressed);
    return () => removeEventListener("keydown", pressed);
  }, [keys, act]);

  if (keys.length === 0) return null;
  return (
    <div class="row">
      {[...Map.groupBy(keys, ({ label }) => label)].map(([label, bindings]) => (
        <div key={label} class="row" role="group" aria-label={label}>
          {label}
          {bindings.map(({ key, action }) => (
            <Button
              key={key}
              look="small"
              onClick={() => act(action)}
            >
              {SIGNS[key] ?? key}
            </Button>
          ))}
        </div>
      ))}
    </div>
  );
}
