/** What a benchmark found, and how it is printed: as the tables of docs/performance.md. */

export interface Target {
  readonly relation: "at least" | "at most" | "under";
  readonly bound: number;
}

export interface Figure {
  readonly name: string;
  readonly value: number;
  readonly unit: string;
  /** Without one, the figure only informs. */
  readonly target?: Target;
}

export interface Table {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly (string | number)[])[];
}

export interface Report {
  /** The measurements that the figures come from. */
  readonly details?: Table;
  readonly figures: readonly Figure[];
}

/** Runs of the same code differ by this much, so a cost counts as flat up to this ratio. */
export const NOISE = 1.25;

export const atLeast = (bound: number): Target => ({ relation: "at least", bound });
export const atMost = (bound: number): Target => ({ relation: "at most", bound });
export const under = (bound: number): Target => ({ relation: "under", bound });

export function figure(name: string, value: number, unit: string, target?: Target): Figure {
  return { name, value, unit, target };
}

/** What could not be measured meets no target. */
export function isMet({ value, target }: Figure): boolean {
  if (!target) return true;
  if (!Number.isFinite(value)) return false;
  if (target.relation === "at least") return value >= target.bound;
  return target.relation === "at most" ? value <= target.bound : value < target.bound;
}

/** Whole from 100 up, and three significant digits below. */
export function formatNumber(value: number): string {
  if (!Number.isFinite(value)) return "none";
  const digits = Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : {};
  return value.toLocaleString("en-US", { maximumFractionDigits: 0, ...digits });
}

function withUnit(value: number, unit: string): string {
  if (!Number.isFinite(value)) return formatNumber(value);
  return `${formatNumber(value)}${["", "%", "x"].includes(unit) ? "" : " "}${unit}`;
}

export function markdownTable({ columns, rows }: Table): string {
  const body = rows.map((row) =>
    row.map((cell) => typeof cell === "number" ? formatNumber(cell) : cell)
  );
  const widths = columns.map((title, at) =>
    Math.max(3, title.length, ...body.map((row) => row[at].length))
  );
  return [columns, widths.map((width) => "-".repeat(width)), ...body]
    .map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at])).join(" | ")} |`)
    .join("\n");
}

export function markdownReport({ details, figures }: Report): string {
  const rows = figures.map((figure) => {
    const { name, value, unit, target } = figure;
    const verdict = target
      ? [`${target.relation} ${withUnit(target.bound, unit)}`, isMet(figure) ? "met" : "missed"]
      : ["", ""];
    return [name, withUnit(value, unit), ...verdict];
  });
  const verdicts = { columns: ["Figure", "Measured", "Target", "Verdict"], rows };
  return [...details ? [details] : [], verdicts].map(markdownTable).join("\n\n");
}
