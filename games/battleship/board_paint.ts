/** Paints the sea. Each kind of mark has its own shape, so that colour is not needed to read it. */
import { seatColor } from "../kit/board/seats.tsx";
import type { Cell } from "../kit/grid.ts";
import type { Camera } from "./board_camera.ts";
import type { Shot, View } from "./schema.ts";

/** The share of the canvas's side that the row and column numbers take. */
export const RULER = 0.06;

const COLORS = {
  ruler: "#0c241c",
  numbers: "#c4d8c9",
  water: "#14507a",
  grid: "#ffffff22",
  tens: "#ffffff4d",
  miss: "#cfe9ff",
  wreck: "#1a1512",
  hull: "#56636e",
  rim: "#c6d1d8",
  own: "#f0b650",
  aim: "#ffffff",
};

export interface Scene {
  readonly view: View;
  readonly camera: Camera;
  readonly seat: number | null;
  readonly aim: Cell | null;
  /** Under the mouse. */
  readonly hover: Cell | null;
}

/** A canvas whose unit is one cell, with `pixel` the width of a CSS pixel in that unit. */
interface Brush {
  readonly pen: CanvasRenderingContext2D;
  readonly pixel: number;
}

export function paintSea(canvas: HTMLCanvasElement, scene: Scene): void {
  const { view, camera, seat, aim, hover } = scene;
  const side = canvas.clientWidth;
  const pen = canvas.getContext("2d");
  if (!pen || side === 0) return;
  canvas.width = canvas.height = Math.round(side * devicePixelRatio);
  pen.scale(canvas.width / side, canvas.width / side);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineCap = "round";

  const cellPx = side * (1 - RULER) / camera.span;
  pen.save();
  pen.translate(side * RULER - camera.left * cellPx, side * RULER - camera.top * cellPx);
  pen.scale(cellPx, cellPx);
  const brush = { pen, pixel: 1 / cellPx };
  paintWater(brush, view.size);
  for (const { cells } of view.ships ?? []) paintHull(brush, cells, COLORS.hull, COLORS.rim);
  for (const { cells, seat } of view.shots) {
    if (cells) paintHull(brush, cells, COLORS.wreck, seatColor(seat));
  }
  for (const shot of view.shots) paintShot(brush, shot, shot.seat === seat);
  const latest = view.shots.at(-1);
  if (latest) paintRing(brush, latest);
  if (hover) stroke(brush, COLORS.miss, brush.pixel, `M${hover.col} ${hover.row}h1v1h-1z`);
  if (aim) paintAim(brush, aim, view.size);
  pen.restore();
  paintRulers(pen, camera, side, cellPx);
}

function stroke({ pen }: Brush, color: string, width: number, path: string): void {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.stroke(new Path2D(path));
}

function paintWater(brush: Brush, size: number): void {
  const { pen, pixel } = brush;
  pen.fillStyle = COLORS.water;
  pen.fillRect(0, 0, size, size);
  const lines = (every: number): string =>
    Array.from({ length: Math.ceil(size / every) }, (_, index) => index * every)
      .map((at) => `M${at} 0V${size}M0 ${at}H${size}`).join("");
  stroke(brush, COLORS.grid, Math.min(pixel, 0.12), lines(1));
  stroke(brush, COLORS.tens, pixel, lines(10));
}

/** A path through the middles of a ship's cells. */
export function keelOf(cells: readonly Cell[]): string {
  return `M${cells.map(({ row, col }) => `${col + 0.5} ${row + 0.5}`).join("L")}`;
}

function paintHull(brush: Brush, cells: readonly Cell[], color: string, rim: string): void {
  const path = keelOf(cells);
  stroke(brush, rim, 0.9, path);
  stroke(brush, color, brush.pixel < 1 / 10 ? 0.74 : 0.3, path);
}

function paintShot(brush: Brush, shot: Shot, own: boolean): void {
  const { pen, pixel } = brush;
  const [x, y] = [shot.col + 0.5, shot.row + 0.5];
  if (own && pixel < 1 / 10) {
    pen.fillStyle = COLORS.own;
    pen.fill(new Path2D(`M${shot.col} ${shot.row}h.34l-.34 .34z`));
  }
  // From afar a mark is drawn larger than its cell, or it would not be seen.
  if (shot.outcome !== "miss") {
    const arm = Math.max(0.2, 2.5 * pixel);
    const cross = [arm, -arm].map((dx) => `M${x - dx} ${y - arm}L${x + dx} ${y + arm}`).join("");
    return stroke(brush, seatColor(shot.seat), arm * 0.75, cross);
  }
  pen.fillStyle = seatColor(shot.seat);
  if (shot.distance === undefined || pixel > 1 / 13) {
    pen.beginPath();
    pen.arc(x, y, Math.max(0.16, 1.8 * pixel), 0, 2 * Math.PI);
    return pen.fill();
  }
  pen.save();
  pen.translate(x, y);
  pen.scale(pixel, pixel);
  pen.font = `bold ${0.62 / pixel}px sans-serif`;
  pen.fillText(String(shot.distance), 0, 1);
  pen.restore();
}

function paintRing({ pen, pixel }: Brush, { row, col }: Cell): void {
  pen.beginPath();
  pen.arc(col + 0.5, row + 0.5, Math.max(0.55, 7 * pixel), 0, 2 * Math.PI);
  pen.strokeStyle = COLORS.miss;
  pen.lineWidth = 1.5 * pixel;
  pen.stroke();
}

function paintAim(brush: Brush, { row, col }: Cell, size: number): void {
  brush.pen.fillStyle = "#ffffff1f";
  brush.pen.fillRect(col, 0, 1, size);
  brush.pen.fillRect(0, row, size, 1);
  stroke(brush, COLORS.aim, 2 * brush.pixel, `M${col} ${row}h1v1h-1z`);
}

function paintRulers(
  pen: CanvasRenderingContext2D,
  camera: Camera,
  side: number,
  cellPx: number,
): void {
  const width = side * RULER;
  pen.fillStyle = COLORS.ruler;
  pen.fillRect(0, 0, side, width);
  pen.fillRect(0, 0, width, side);
  pen.fillStyle = COLORS.numbers;
  pen.font = "11px sans-serif";
  const every = [1, 2, 5, 10].find((step) => step * cellPx >= 19) ?? 20;
  for (let index = 0; index < camera.size; index += every) {
    const [x, y] = [camera.left, camera.top].map((start) => width + (index + 0.5 - start) * cellPx);
    if (x > width) pen.fillText(String(index), x, width / 2);
    if (y > width) pen.fillText(String(index), width / 2, y);
  }
}
