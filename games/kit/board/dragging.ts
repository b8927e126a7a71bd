import { useRef } from "preact/hooks";

/** A pointer that moves less than this is tapping. */
const TAP_PX = 8;

/** What a grid's cells let a pointer do besides picking. */
export interface Dragging<Place> {
  /** Whether what stands there can be dragged. */
  canLift(from: Place): boolean;
  lift(from: Place): void;
  drop(from: Place, to: Place): void;
}

type Handlers = Record<
  "onPointerDown" | "onPointerMove" | "onPointerUp" | "onLostPointerCapture",
  (event: PointerEvent) => void
>;

/**
 * Handlers for the buttons of a grid, by cell. A button that is dragged has `--drag`, the way that
 * the pointer has come. `wasDrag` tells the click that ends a drag from a tap.
 */
export function useDragging<Place>(
  places: readonly Place[],
  dragging?: Dragging<Place>,
): { handlers(from: Place): Handlers; wasDrag(click: MouseEvent): boolean } {
  const drag = useRef({ x: 0, y: 0, held: false, moved: false }).current;
  const button = (event: PointerEvent): HTMLElement => event.currentTarget as HTMLElement;
  return {
    wasDrag: (click) => drag.moved && click.detail > 0,
    handlers: (from) => ({
      onPointerDown(event) {
        const held = event.button === 0 && !!dragging?.canLift(from);
        Object.assign(drag, { x: event.clientX, y: event.clientY, held, moved: false });
        if (held) button(event).setPointerCapture(event.pointerId);
      },
      onPointerMove(event) {
        const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
        if (!drag.held || !drag.moved && Math.hypot(x, y) < TAP_PX) return;
        if (!drag.moved) dragging?.lift(from);
        drag.moved = true;
        button(event).style.setProperty("--drag", `${x}px ${y}px`);
      },
      onPointerUp(event) {
        if (!drag.held || !drag.moved) return;
        const under = document.elementsFromPoint(event.clientX, event.clientY);
        const cells = [...button(event).parentElement!.children];
        const to = places[cells.findIndex((cell) => under.includes(cell))];
        if (to && to !== from) dragging?.drop(from, to);
      },
      onLostPointerCapture(event) {
        drag.held = false;
        button(event).style.removeProperty("--drag");
      },
    }),
  };
}
