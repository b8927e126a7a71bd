const LOCALE = "en";
const NOTHING = "–";

const figures = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 1 });
const fine = new Intl.NumberFormat(LOCALE, { maximumSignificantDigits: 2 });
const times = new Intl.DateTimeFormat(LOCALE, { timeStyle: "medium", hourCycle: "h23" });
const days = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium" });

export function count(value: number | null | undefined): string {
  if (value === null || value === undefined) return NOTHING;
  return figures.format(value >= 100 ? Math.round(value) : value);
}

export function milliseconds(value: number | null): string {
  if (value === null) return NOTHING;
  return `${value < 10 ? fine.format(value) : count(Math.round(value))} ms`;
}

export function megabytes(bytes: number | null): string {
  return bytes === null ? NOTHING : `${count(Math.round(bytes / 1e6))} MB`;
}

export function timeOfDay(date: number): string {
  return times.format(date);
}

/** With the day, unless that is today. */
export function moment(date: number): string {
  const day = days.format(date);
  return day === days.format(Date.now()) ? timeOfDay(date) : `${day}, ${timeOfDay(date)}`;
}

/** Such as `4:07`. */
export function playTime(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** In the largest unit that fits twice, or else in seconds. */
export function duration(ms: number): string {
  const units = [[86_400_000, "days"], [3_600_000, "h"], [60_000, "min"]] as const;
  const [unitMs, unit] = units.find(([unitMs]) => ms >= 2 * unitMs) ?? [1000, "s"];
  return `${Math.floor(Math.max(0, ms) / unitMs)} ${unit}`;
}

/** `open_room` is `Open room`. */
export function words(code: string): string {
  return code.charAt(0).toUpperCase() + code.slice(1).replaceAll("_", " ");
}
