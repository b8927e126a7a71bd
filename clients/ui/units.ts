/** Lengths of time as people say them. On the wire they are milliseconds. */
import { LANGUAGE_INFO } from "../../languages/all/mod.ts";
import type { Language } from "../../games/contract/strings.ts";

const UNITS = [["day", 86_400_000], ["hour", 3_600_000], ["minute", 60_000]] as const;

export interface Unit {
  readonly name: "day" | "hour" | "minute" | "second";
  readonly ms: number;
}

/** Whether an option's schema was marked with `.meta({ unit: "ms" })`. */
export function isDuration(schema: { readonly unit?: unknown }): boolean {
  return schema.unit === "ms";
}

/** The largest unit that counts `ms` in whole numbers, or else seconds. */
export function unitFor(ms: number): Unit {
  const [name, size] = UNITS.find(([, size]) => ms > 0 && ms % size === 0) ?? ["second", 1000];
  return { name, ms: size };
}

function formatter({ name: unit }: Unit, language: Language): Intl.NumberFormat {
  return new Intl.NumberFormat(LANGUAGE_INFO[language].tag, { style: "unit", unit });
}

export function durationText(ms: number, language: Language): string {
  const unit = unitFor(ms);
  return formatter(unit, language).format(ms / unit.ms);
}

export function unitLabel(unit: Unit, language: Language): string {
  return formatter(unit, language).formatToParts(2).find(({ type }) => type === "unit")!.value;
}
