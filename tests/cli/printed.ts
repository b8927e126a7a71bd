import assert from "node:assert/strict";

/** Runs a command in this process, requires it to succeed, and returns what it printed. */
export async function printed(run: (args: string[]) => Promise<number>, ...args: string[]) {
  const { log } = console;
  const lines: string[] = [];
  console.log = (line: string) => lines.push(line);
  try {
    assert.equal(await run(args), 0);
    return lines.join("\n");
  } finally {
    console.log = log;
  }
}
