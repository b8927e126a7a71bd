import type { VNode } from "preact";
import type { Recent } from "../contract/board.ts";
import { Briefly } from "../kit/board/countdown.tsx";
import { seatColor } from "../kit/board/seats.tsx";
import type { Camera } from "./board_camera.ts";
import { keelOf, RULER } from "./board_paint.ts";
import type { Event, Shot } from "./schema.ts";

const SHOWN_MS = 1100;

function Impact({ shot, span }: { readonly shot: Shot; readonly span: number }): VNode {
  const { row, col, outcome, seat, cells } = shot;
  // From afar it is drawn larger than its cell, or it would not be seen.
  const radius = Math.max(0.9, span / 28);
  return (
    <>
      {cells && <path class="sinking" stroke-width={radius} d={keelOf(cells)} />}
      <g transform={`translate(${col + 0.5} ${row + 0.5}) scale(${radius})`}>
        <circle class={outcome === "miss" ? "spray" : "spray fire"} r=".7" />
        <circle class="ripple" r="1.3" stroke={seatColor(seat)} />
      </g>
    </>
  );
}

/** Splashes, fire and sinking ships, over the sea's canvas. */
export function Effects(
  { events, camera }: { readonly events: readonly Recent<Event>[]; readonly camera: Camera },
): VNode {
  const { left, top, span } = camera;
  return (
    <svg
      class="sea-effects"
      style={{ "--ruler": `${RULER * 100}%` }}
      viewBox={`${left} ${top} ${span} ${span}`}
      aria-hidden="true"
    >
      {events.map(({ id, event }) =>
        event.type === "shot" && (
          <Briefly key={id} ms={SHOWN_MS}>
            <Impact shot={event} span={span} />
          </Briefly>
        )
      )}
    </svg>
  );
}
