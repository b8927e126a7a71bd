/** The main map and the inside of a room, drawn with ten units to a cell. */
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { seatColor } from "../kit/board/seats.tsx";
import { allCells, type Cell, cellsWith, charAt, sameCell, windowStart } from "../kit/grid.ts";
import type { Player, RoomOnMap, View } from "./schema.ts";

function at({ row, col }: Cell): string {
  return `translate(${col * 10} ${row * 10})`;
}

function Gem({ cell }: { readonly cell: Cell }): VNode {
  return (
    <g transform={at(cell)}>
      <path
        d="M3.2 2.4h3.6L8.4 4.4 5 8.2 1.6 4.4z"
        fill="#e0355b"
        stroke="#7d1230"
        stroke-width=".3"
      />
      <path d="M3.2 2.4h3.6l1.6 2H1.6z" fill="#ff8fa6" />
      <path d="M3.7 4.4L5 2.4l1.3 2L5 8.2z" fill="#fff" opacity=".35" />
    </g>
  );
}

/** A closed door while there is something behind it, and a bare arch afterwards. */
function Door({ cell, number, empty }: { cell: Cell; number: number; empty: boolean }): VNode {
  return (
    <g transform={at(cell)} opacity={empty ? 0.45 : 1}>
      <path d="M.9 9.6V4.7a4.1 4.1 0 0 1 8.2 0v4.9z" fill="#7b7166" />
      <path d="M2 9.6V4.8a3 3 0 0 1 6 0v4.8z" fill={empty ? "#d9c596" : "#f0b650"} />
      {!empty && <text x="5" y="6.3" font-size="3.4" fill="#3a2506">{number}</text>}
    </g>
  );
}

function Floor({ map, dark }: { readonly map: readonly string[]; readonly dark?: boolean }): VNode {
  const size = map.length;
  const checks = allCells(size, size).filter(({ row, col }) => (row + col) % 2 === 1)
    .map(({ row, col }) => `M${col * 10} ${row * 10}h10v10h-10z`).join("");
  return (
    <g>
      <rect width={size * 10} height={size * 10} fill={dark ? "#4a3b33" : "#efdcae"} />
      <path d={checks} fill={dark ? "#41332c" : "#e6cf9a"} />
      {cellsWith(map, "T").map((cell) => <Gem key={at(cell)} cell={cell} />)}
      {cellsWith(map, "Rr").map((cell, index) => (
        <Door key={at(cell)} cell={cell} number={index + 1} empty={charAt(map, cell) === "r"} />
      ))}
    </g>
  );
}

interface WalkerProps {
  readonly seat: number;
  readonly own: boolean;
  /** The middle of the token, in cells. */
  readonly x: number;
  readonly y: number;
  readonly scale: number;
  readonly inside?: boolean;
}

function Walker({ seat, own, x, y, scale, inside }: WalkerProps): VNode {
  return (
    <g
      class="walker"
      data-seat={seat}
      style={{ transform: `translate(${x * 10}px, ${y * 10}px) scale(${scale})` }}
    >
      {own && <circle r="4.5" fill="#fff" stroke="#1d1408" stroke-width=".5" />}
      <circle
        r="3.4"
        fill={seatColor(seat)}
        stroke="#1d1408"
        stroke-width=".5"
        stroke-dasharray={inside ? "1 .8" : undefined}
      />
      <text font-size="3.8" fill="#1d1408">{seat + 1}</text>
    </g>
  );
}

/** A visitor stands in the doorway, those who wait in a row before it, and others side by side. */
function stance(
  player: Player,
  view: View,
  room?: RoomOnMap,
): Pick<WalkerProps, "x" | "y" | "scale"> {
  const { row, col, seat } = player;
  if (player.inside) return { x: col + 0.5, y: row + 0.36, scale: 0.6 };
  const here = view.players.filter((other) =>
    !other.out && !other.inside && sameCell(other, player)
  );
  if (!room && here.length === 1) return { x: col + 0.5, y: row + 0.5, scale: 1 };
  const order = [...new Set([...room?.line ?? [], ...here.map((other) => other.seat)])];
  const along = (order.indexOf(seat) + 0.5) / order.length;
  return { x: col + along, y: row + (room ? 0.75 : 0.5), scale: 0.53 };
}

interface MapProps {
  readonly view: View;
  readonly seat: number | null;
  readonly label: string;
}

/** A map whose cells would be smaller than this shows the part around the reader. */
const SMALLEST_CELL_PX = 24;

export function MainMap({ view, seat, label }: MapProps): VNode {
  const { map, players, rooms } = view;
  const floor = useMemo(() => <Floor map={map} />, [map.join()]);
  const ownLast = players.filter(({ out }) => !out)
    .toSorted((a, b) => Number(a.seat === seat) - Number(b.seat === seat));
  const element = useRef<SVGSVGElement>(null);
  const [widthPx, setWidthPx] = useState(Infinity);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setWidthPx(element.current!.clientWidth));
    observer.observe(element.current!.parentElement!);
    return () => observer.disconnect();
  }, []);
  const own = seat === null ? undefined : players[seat];
  const span = own ? Math.min(map.length, Math.floor(widthPx / SMALLEST_CELL_PX) || 1) : map.length;
  const shift = (at = 0): number => -10 * windowStart(at, span, map.length);
  return (
    <svg ref={element} viewBox={`0 0 ${span * 10} ${span * 10}`} role="img" aria-label={label}>
      <g
        class="camera"
        style={{ transform: `translate(${shift(own?.col)}px, ${shift(own?.row)}px)` }}
      >
        {floor}
        {ownLast.map((player) => (
          <Walker
            key={player.seat}
            seat={player.seat}
            own={player.seat === seat}
            inside={player.inside}
            {...stance(player, view, rooms.find((room) => sameCell(room, player)))}
          />
        ))}
      </g>
    </svg>
  );
}

interface RoomMapProps {
  readonly map: readonly string[];
  readonly visitor?: Cell & { readonly seat: number };
  readonly label: string;
}

export function RoomMap({ map, visitor, label }: RoomMapProps): VNode {
  return (
    <svg
      class="room-map"
      viewBox={`0 0 ${map.length * 10} ${map.length * 10}`}
      role="img"
      aria-label={label}
    >
      <Floor map={map} dark />
      {visitor && (
        <Walker own seat={visitor.seat} x={visitor.col + 0.5} y={visitor.row + 0.5} scale={0.85} />
      )}
    </svg>
  );
}
