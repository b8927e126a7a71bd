import type { ComponentChildren, VNode } from "preact";
import { DIRECTIONS } from "../grid.ts";
import type { Translate } from "../../contract/strings.ts";
import type { Holding } from "./keys.ts";

interface Props {
  readonly label: string;
  /** The keys that do the same. */
  readonly keys: string;
  readonly holding: Holding;
  readonly t: Translate;
  /** Shown in the middle. */
  readonly children?: ComponentChildren;
}

/** Four buttons in a cross, for fingers. */
export function Pad({ label, keys, holding, t, children }: Props): VNode {
  return (
    <div class="pad">
      <div class="pad-cross">
        {DIRECTIONS.map((direction) => (
          <button
            key={direction}
            type="button"
            data-direction={direction}
            aria-label={`${label} ${t(`kit.${direction}`)}`}
            onPointerDown={(event) => {
              event.currentTarget.setPointerCapture(event.pointerId);
              holding.press(direction);
            }}
            onLostPointerCapture={() => holding.release(direction)}
            onContextMenu={(event) => event.preventDefault()}
            onClick={(event) => {
              const byKeyboard = event.detail === 0;
              if (!byKeyboard) return;
              holding.press(direction);
              holding.release(direction);
            }}
          >
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d="M6 15l6-6 6 6" />
            </svg>
          </button>
        ))}
        <span class="pad-middle">{children}</span>
      </div>
      <p>
        {label} <kbd>{keys}</kbd>
      </p>
    </div>
  );
}
