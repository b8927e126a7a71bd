/** Which square of the sea is in sight. Places on the screen are shares of its side, 0 to 1. */
import type { Cell } from "../kit/grid.ts";

/** In cells. */
export interface Camera {
  readonly size: number;
  readonly left: number;
  readonly top: number;
  readonly span: number;
}

export interface Spot {
  readonly x: number;
  readonly y: number;
}

const CLOSEST_SPAN = 6;

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function wholeSea(size: number): Camera {
  return { size, left: 0, top: 0, span: size };
}

function placed(camera: Camera, left: number, top: number): Camera {
  const slack = camera.size - camera.span;
  return { ...camera, left: clamp(left, 0, slack), top: clamp(top, 0, slack) };
}

/** The sea follows a finger that moves from one spot to another. */
export function dragged(camera: Camera, from: Spot, to: Spot): Camera {
  const { left, top, span } = camera;
  return placed(camera, left + (from.x - to.x) * span, top + (from.y - to.y) * span);
}

/** Magnifies by `factor`, keeping what is under `spot` in place. */
export function zoomed(camera: Camera, factor: number, spot: Spot): Camera {
  const span = clamp(camera.span / factor, Math.min(CLOSEST_SPAN, camera.size), camera.size);
  const shrunk = camera.span - span;
  return placed({ ...camera, span }, camera.left + spot.x * shrunk, camera.top + spot.y * shrunk);
}

/** Moves as little as it takes to show the cell and its neighbours. */
export function showing(camera: Camera, { row, col }: Cell): Camera {
  const { left, top, span } = camera;
  return placed(camera, clamp(left, col + 2 - span, col - 1), clamp(top, row + 2 - span, row - 1));
}

export function spotOf({ left, top, span }: Camera, { row, col }: Cell): Spot {
  return { x: (col + 0.5 - left) / span, y: (row + 0.5 - top) / span };
}

/** Null outside the square in sight. */
export function cellAt({ left, top, span }: Camera, { x, y }: Spot): Cell | null {
  if (x < 0 || x >= 1 || y < 0 || y >= 1) return null;
  return { row: Math.floor(top + y * span), col: Math.floor(left + x * span) };
}
