import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import uPlot from "uplot";
import type { Stats } from "../../protocol/admin.ts";
import { timeOfDay } from "./format.ts";
import { Panel } from "./parts.tsx";

const HEIGHT_PX = 170;
const SHORTEST_SECONDS = 30;
/** Samples further apart than this are not joined: nobody was looking in between. */
const GAP_MS = 6000;
const COLORS = ["--series-1", "--series-2", "--series-3"];

export interface ChartSpec {
  readonly title: string;
  readonly series: readonly { readonly label: string; of(stats: Stats): number | null }[];
  /** The axis reaches at least this high, so that a quiet server does not look dramatic. */
  readonly leastTop: number;
  format(value: number | null): string;
}

function columnsOf(spec: ChartSpec, history: readonly Stats[]): uPlot.AlignedData {
  const points = history.flatMap((stats, i) => {
    const point = [stats.date / 1000, ...spec.series.map(({ of }) => of(stats))];
    const afterGap = i > 0 && stats.date - history[i - 1].date > GAP_MS;
    return afterGap ? [[point[0]! - 1, ...spec.series.map(() => null)], point] : [point];
  });
  return [0, ...spec.series].map((_, i) => points.map((point) => point[i])) as uPlot.AlignedData;
}

function optionsOf(
  spec: ChartSpec,
  box: HTMLElement,
  onPoint: (date?: number) => void,
): uPlot.Options {
  // A canvas knows no CSS variables, so each colour is resolved whenever it is drawn.
  const color = (value: string) => (): string => {
    box.style.color = value;
    return getComputedStyle(box).color;
  };
  const line = { stroke: color("var(--line)"), width: 1 };
  const axis = {
    stroke: color("var(--muted)"),
    font: "12px system-ui, sans-serif",
    ticks: { show: false },
    gap: 8,
  };
  return {
    width: box.clientWidth,
    height: HEIGHT_PX,
    padding: [10, 26, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
    scales: {
      x: {
        range: (
          { data: [times] },
        ) => [Math.min(times[0], times.at(-1)! - SHORTEST_SECONDS), times.at(-1)!],
      },
      y: { range: (_, __, most) => [0, Math.max(spec.leastTop, (most ?? 0) * 1.15)] },
    },
    axes: [
      {
        ...axis,
        size: 26,
        space: 100,
        grid: { show: false },
        values: (_, at) => at.map((s) => timeOfDay(s * 1000)),
      },
      { ...axis, size: 66, space: 36, grid: line, values: (_, at) => at.map(spec.format) },
    ],
    series: [
      {},
      ...spec.series.map((_, i): uPlot.Series => ({
        stroke: color(`var(${COLORS[i]})`),
        fill: i === 0 ? color(`color-mix(in srgb, var(${COLORS[i]}) 14%, transparent)`) : undefined,
        dash: i === 2 ? [4, 4] : undefined,
        width: 2,
        points: { show: false },
      })),
    ],
    hooks: {
      setCursor: [
        ({ cursor: { idx }, data }) => onPoint(idx === null ? undefined : data[0][idx!] * 1000),
      ],
    },
  };
}

/** The legend gives the latest values, or those under the pointer. */
export function Chart({ spec, history }: { spec: ChartSpec; history: readonly Stats[] }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const [pointedAt, setPointedAt] = useState<number | undefined>(undefined);

  useLayoutEffect(() => {
    const element = box.current!;
    const chart = new uPlot(
      optionsOf(spec, element, setPointedAt),
      columnsOf(spec, history),
      element,
    );
    const observer = new ResizeObserver(() =>
      chart.setSize({ width: element.clientWidth, height: HEIGHT_PX })
    );
    observer.observe(element);
    plot.current = chart;
    return () => {
      observer.disconnect();
      chart.destroy();
    };
  }, []);
  useEffect(() => plot.current!.setData(columnsOf(spec, history)), [history]);

  const shown = history.find(({ date }) => date >= (pointedAt ?? Infinity) - 1) ?? history.at(-1)!;
  const legend = spec.series.map(({ label, of }, i) => (
    <span key={label} class="legend" style={{ "--key": `var(${COLORS[i]})` }}>
      {label} <b>{spec.format(of(shown))}</b>
    </span>
  ));
  return (
    <Panel title={spec.title} tools={legend}>
      <div ref={box} class="chart" role="img" aria-label={`${spec.title}, over the last minutes`} />
    </Panel>
  );
}
