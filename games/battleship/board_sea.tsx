import type { VNode } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ARROWS } from "../kit/board/keys.ts";
import { type Cell, sameCell, toward } from "../kit/grid.ts";
import type { BoardProps } from "../contract/board.ts";
import {
  cellAt,
  clamp,
  dragged,
  showing,
  type Spot,
  spotOf,
  wholeSea,
  zoomed,
} from "./board_camera.ts";
import { Effects } from "./board_effects.tsx";
import { paintSea, RULER } from "./board_paint.ts";
import type { Action, Event, View } from "./schema.ts";

export interface AimingProps extends BoardProps<View, Action, Event> {
  readonly aim: Cell | null;
  readonly onAim: (cell: Cell) => void;
  readonly onFire?: (cell: Cell) => void;
}

/** A pointer that moves less than this is tapping, not dragging. */
const TAP_PX = 6;
/** Smaller cells are too easy to miss: a click on one zooms in instead of spending a shot. */
const SURE_CELL_PX = 14;
const COMFORTABLE_CELL_PX = 28;
const DOUBLE_TAP_MS = 500;
const ZOOM_STEP = 1.6;
const ZOOM_BUTTONS = [
  { name: "zoom_in", sign: "+", factor: ZOOM_STEP },
  { name: "zoom_out", sign: "−", factor: 1 / ZOOM_STEP },
  { name: "zoom_fit", sign: "□", factor: 0 },
];
const MIDDLE: Spot = { x: 0.5, y: 0.5 };

/** The sea on a canvas, with panning, zooming and aiming by mouse, fingers and keys. */
export function Sea({ view, seat, t, events, aim, onAim, onFire }: AimingProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [camera, setCamera] = useState(() => wholeSea(view.size));
  const [sidePx, setSidePx] = useState(0);
  const [hover, setHover] = useState<Cell | null>(null);
  const touch =
    useRef({ spots: new Map<number, Spot>(), travelPx: 0, zoomedAt: -Infinity }).current;
  const helpId = useId();
  const seaPx = sidePx * (1 - RULER);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setSidePx(entry.contentRect.width));
    observer.observe(canvas.current!);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const frame = requestAnimationFrame(() =>
      paintSea(canvas.current!, { view, camera, seat, aim, hover })
    );
    return () => cancelAnimationFrame(frame);
  }, [view, camera, seat, aim, hover, sidePx]);
  useLayoutEffect(() => {
    // Under a mouse the sea must keep still, and what it points at is in sight already.
    const inSight = aim && cellAt(camera, spotOf(camera, aim));
    if (aim && !inSight) setCamera(showing(camera, aim));
  }, [aim]);

  function spotUnder({ clientX, clientY }: MouseEvent): Spot {
    const { left, top, width } = canvas.current!.getBoundingClientRect();
    const share = (offset: number): number => (offset / width - RULER) / (1 - RULER);
    return { x: share(clientX - left), y: share(clientY - top) };
  }

  function zoom(factor: number, spot = aim ? spotOf(camera, aim) : MIDDLE): void {
    const inSight = { x: clamp(spot.x, 0, 1), y: clamp(spot.y, 0, 1) };
    setCamera((camera) => zoomed(camera, factor, inSight));
  }

  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    canvas.current!.setPointerCapture(event.pointerId);
    touch.travelPx = touch.spots.size === 0 ? 0 : Infinity;
    touch.spots.set(event.pointerId, spotUnder(event));
  }

  function move(event: PointerEvent): void {
    const to = spotUnder(event);
    const from = touch.spots.get(event.pointerId);
    if (!from) {
      const cell = cellAt(camera, to);
      if (event.pointerType === "mouse" && !(cell && hover && sameCell(hover, cell))) {
        setHover(cell);
      }
      return;
    }
    touch.spots.set(event.pointerId, to);
    touch.travelPx += distance(from, to) * seaPx;
    if (touch.travelPx < TAP_PX) return;
    const other = [...touch.spots].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return setCamera((camera) => dragged(camera, from, to));
    const factor = distance(to, other) / (distance(from, other) || 1);
    const [before, after] = [between(from, other), between(to, other)];
    setCamera((camera) => dragged(zoomed(camera, factor, before), before, after));
  }

  /** A mouse shows the cell under it, so its click fires. A finger aims first, and then fires. */
  function release(event: PointerEvent): void {
    const spot = touch.spots.get(event.pointerId);
    const cell = spot && touch.travelPx < TAP_PX && cellAt(camera, spot);
    // The second half of a double tap is part of the zoom.
    if (!cell || event.timeStamp - touch.zoomedAt < DOUBLE_TAP_MS) return;
    const cellPx = seaPx / camera.span;
    onAim(cell);
    if (cellPx < SURE_CELL_PX) {
      touch.zoomedAt = event.timeStamp;
      zoom(COMFORTABLE_CELL_PX / cellPx, spot);
    } else if (event.pointerType === "mouse" || (aim && sameCell(aim, cell))) onFire?.(cell);
  }

  function key(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const direction = ARROWS[event.key];
    if (direction) {
      const from = aim ?? cellAt(camera, MIDDLE)!;
      const { row, col } = toward(from, direction, event.shiftKey ? 10 : 1);
      const cell = { row: clamp(row, 0, view.size - 1), col: clamp(col, 0, view.size - 1) };
      onAim(cell);
      setCamera(showing(camera, cell));
    } else if (event.key === "Enter" || event.key === " ") {
      if (!aim) onAim(cellAt(camera, MIDDLE)!);
      else if (!event.repeat) onFire?.(aim);
    } else if (event.key === "+" || event.key === "=") zoom(ZOOM_STEP);
    else if (event.key === "-") zoom(1 / ZOOM_STEP);
    else return;
    event.preventDefault();
  }

  return (
    <div class="board-field">
      <canvas
        ref={canvas}
        role="application"
        tabIndex={0}
        aria-label={t("sea", { size: view.size })}
        aria-describedby={helpId}
        data-board-focus
        onPointerDown={press}
        onPointerMove={move}
        onPointerUp={release}
        onPointerLeave={() => setHover(null)}
        onLostPointerCapture={(event) => touch.spots.delete(event.pointerId)}
        onKeyDown={key}
        onWheel={(event) => {
          event.preventDefault();
          zoom(2 ** (-clamp(event.deltaY, -120, 120) / 240), spotUnder(event));
        }}
      />
      <Effects events={events} camera={camera} />
      <div class="sea-tools">
        <p id={helpId}>{t("sea_help")}</p>
        {ZOOM_BUTTONS.map(({ name, sign, factor }) => (
          <button
            key={name}
            type="button"
            class="button small"
            aria-label={t(name)}
            onClick={() => zoom(factor)}
          >
            {sign}
          </button>
        ))}
      </div>
    </div>
  );
}

function distance(a: Spot, b: Spot): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function between(a: Spot, b: Spot): Spot {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}
