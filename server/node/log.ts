import {
  configureSync,
  getConfig,
  getLogger,
  type LogLevel,
  type LogRecord,
} from "@logtape/logtape";
import { plainText } from "../../protocol/names.ts";

export interface LogOptions {
  readonly format: "text" | "json";
  readonly level: LogLevel;
}

/** A flood of events must not become a flood of lines. Errors have an allowance of their own. */
const MAX_LINES_PER_SECOND = 100;

/** Sends Parlor's log to standard error. A program that embeds Parlor sets up LogTape as it likes. */
export function startLogging({ format, level }: LogOptions): void {
  const formatter = format === "json" ? asJson : asText;
  const [routine, errors] = [limited(formatter), limited(formatter)];
  configureSync({
    reset: true,
    sinks: { stderr: (record) => record.level === "error" ? errors(record) : routine(record) },
    loggers: [
      { category: "parlor", lowestLevel: level, sinks: ["stderr"] },
      { category: ["logtape", "meta"], lowestLevel: "error", sinks: ["stderr"] },
    ],
  });
}

const untilConfigured = limited(asText);

function fallback(record: LogRecord): void {
  const serious = record.level === "warning" || record.level === "error";
  if (serious && getConfig() === null) untilConfigured(record);
}

/**
 * Sends warnings and errors to standard error for as long as nobody configures LogTape. Configuring
 * it here would make a later `configure` of the program's throw, so the sink goes on the logger.
 */
export function logUntilConfigured(): void {
  const { sinks } = getLogger("parlor") as unknown as { sinks: (typeof fallback)[] };
  if (!sinks.includes(fallback)) sinks.push(fallback);
}

function limited(formatter: (record: LogRecord) => string): (record: LogRecord) => void {
  let second = 0;
  let lines = 0;
  return (record) => {
    const now = Math.floor(record.timestamp / 1000);
    lines = now === second ? lines + 1 : 1;
    second = now;
    if (lines > MAX_LINES_PER_SECOND) return;
    const more = lines === MAX_LINES_PER_SECOND
      ? [" (more lines of this second are left out)"]
      : [];
    console.error("%s", formatter({ ...record, message: [...record.message, ...more] }));
  };
}

/** Values may be what a player typed, so they are kept to one line of plain text. */
function messageOf({ message }: LogRecord): string {
  return plainText(
    message.map((part) => part instanceof Error ? part.message : String(part)).join(""),
  );
}

/** A record with the property `stack` is of a bug, whose place someone will want to know. */
function stackOf({ properties: { error, stack } }: LogRecord): string[] {
  if (!stack || !(error instanceof Error)) return [];
  return (error.stack ?? "").split("\n").filter((line) => /^\s+at /.test(line)).map(plainText);
}

function asText(record: LogRecord): string {
  const time = new Date(record.timestamp).toISOString().slice(0, 19).replace("T", " ");
  const head = `${time} ${record.level.toUpperCase().padEnd(7)} ${record.category.at(-1)}:`;
  return [`${head} ${messageOf(record)}`, ...stackOf(record)].join("\n");
}

function asJson(record: LogRecord): string {
  const stack = stackOf(record);
  return JSON.stringify({
    time: new Date(record.timestamp).toISOString(),
    level: record.level,
    logger: record.category.join("."),
    message: messageOf(record),
    ...stack.length > 0 && { stack },
  });
}
