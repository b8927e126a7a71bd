/** What stands in the arena, drawn around its own middle with ten units to a cell. */
import type { VNode } from "preact";
import { allCells, type Cell, charAt } from "../kit/grid.ts";

export function middleOf({ row, col }: Cell): string {
  return `translate(${col * 10 + 5}px, ${row * 10 + 5}px)`;
}

function Tile({ ground, cell }: { readonly ground?: string; readonly cell: Cell }): VNode {
  const even = (cell.row + cell.col) % 2 === 0;
  const fill = ground === "~" ? "#3f9bd1" : even ? "#a9cf7a" : "#9fc66f";
  return (
    <g style={{ transform: middleOf(cell) }}>
      <rect x="-5" y="-5" width="10" height="10" fill={fill} shape-rendering="crispEdges" />
      {ground === "~" && (
        <path
          d="M-3.5-1.5q1-1 2 0t2 0M-.5 2q1-1 2 0t2 0"
          fill="none"
          stroke="#c9ecff"
          stroke-width=".5"
          stroke-linecap="round"
        />
      )}
      {ground === "#" && (
        <>
          <rect x="-4.7" y="-4.4" width="9.4" height="9.2" rx="1.8" fill="#5d5148" />
          <rect x="-4.7" y="-4.8" width="9.4" height="7.6" rx="1.8" fill="#8f8174" />
          <path
            d={even ? "M-2.5-2.5l2 1v2" : "M2.5-2l-2 1.5-2-.3"}
            fill="none"
            stroke="#6f6257"
            stroke-width=".5"
          />
        </>
      )}
    </g>
  );
}

export function Terrain({ map }: { readonly map: readonly string[] }): VNode {
  return (
    <g>
      {allCells(map.length, map.length).map((cell, index) => (
        <Tile key={index} cell={cell} ground={charAt(map, cell)} />
      ))}
    </g>
  );
}

/** The seats differ in shape as well as in colour: one is round, the other square. */
export function Fighter({ seat }: { readonly seat: number }): VNode {
  return (
    <g stroke="#221410" stroke-width=".5">
      <ellipse cy="3.7" rx="3.4" ry="1" fill="#0004" stroke="none" />
      <rect
        x="-3.6"
        y="-3.7"
        width="7.2"
        height="7.2"
        rx={seat === 0 ? 3.6 : 1.3}
        fill={seat === 0 ? "#ff7a50" : "#8f7bff"}
      />
      <rect x="-2.6" y="-1.8" width="5.2" height="3.2" rx="1.5" fill="#fff3df" />
      <path d="M-1-.8v1.2M1-.8v1.2" stroke-width=".8" stroke-linecap="round" />
    </g>
  );
}

export function Bomb(): VNode {
  return (
    <g>
      <path d="M1.3-2q.6-1.7 2-1.4" fill="none" stroke="#e8cf9f" stroke-width=".6" />
      <circle cy=".3" r="2.8" fill="#1b1a22" stroke="#fff3df" stroke-width=".3" />
      <circle cx="-1" cy="-.7" r=".7" fill="#fff8" />
      <circle cx="3.3" cy="-3.4" r=".8" fill="#ffd23f" />
    </g>
  );
}

const BURST = Array.from({ length: 24 }, (_, index) => {
  const [radius, angle] = [index % 2 === 0 ? 17 : 10, index * Math.PI / 12];
  return `${(radius * Math.cos(angle)).toFixed(1)},${(radius * Math.sin(angle)).toFixed(1)}`;
}).join(" ");

export function Burst(): VNode {
  return (
    <g class="burst">
      <polygon points={BURST} fill="#ff7a2e" opacity=".9" />
      <polygon points={BURST} fill="#ffe36e" transform="scale(.6) rotate(15)" />
    </g>
  );
}
