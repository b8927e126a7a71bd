/** Stepping through a replay with single keys, on a terminal. */
import process from "node:process";
import { emitKeypressEvents, type Key } from "node:readline";

const MOVES: Readonly<Record<string, number>> = {
  return: 1,
  enter: 1,
  space: 1,
  right: 1,
  left: -1,
  backspace: -1,
  down: 10,
  up: -10,
  end: Infinity,
  home: -Infinity,
};
const LEGEND = "Enter or right: next   left: back   down, up: by ten   Home, End   q: quit";
const CLEAR = "\x1b[H\x1b[2J";

/** Shows steps 0 to `last` until the viewer quits. */
export async function browse(last: number, draw: (step: number) => string[]): Promise<void> {
  const { stdin, stdout } = process;
  const { promise: quit, resolve, reject } = Promise.withResolvers<void>();
  let step = 0;
  function show(): void {
    try {
      stdout.write(`${CLEAR}${[...draw(step), LEGEND].join("\r\n")}\r\n`);
    } catch (error) {
      reject(error);
    }
  }

  emitKeypressEvents(stdin);
  stdin.setRawMode(true);
  stdin.on("end", resolve).on("keypress", (_: string, { name = "", ctrl }: Key) => {
    if (ctrl ? name === "c" || name === "d" : name === "q" || name === "escape") return resolve();
    step = Math.max(0, Math.min(last, step + (MOVES[name] ?? 0)));
    show();
  });
  try {
    show();
    await quit;
  } finally {
    stdin.setRawMode(false);
    stdin.pause();
  }
}
