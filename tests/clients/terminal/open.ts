import { Client } from "../../../clients/sdk/mod.ts";
import { systemTimers } from "../../../clients/sdk/session.ts";
import { App } from "../../../clients/terminal/app.ts";
import { Speaker } from "../../../clients/terminal/speaker.ts";
import { BUILT_IN_GAMES } from "../../../games/built_in.ts";
import { KeyDecoder } from "../../../terminal/keys.ts";

/** The client without a terminal: `type` sends keys, and `see` waits for the screen to match. */
export function open(port: number, options: { spoken?: true; [other: string]: unknown } = {}) {
  const client = new Client(`tcp://127.0.0.1:${port}`);
  let changed = () => {};
  const app = new App(client, {
    games: BUILT_IN_GAMES,
    color: false,
    server: "test",
    clock: systemTimers,
    redraw: () => queueMicrotask(() => changed()),
    quit() {},
    ...options,
  });
  const [size, speaker] = [{ columns: 80, rows: 24 }, new Speaker()];
  let heard = "";
  const screen = () =>
    options.spoken ? heard += speaker.say(app.speech(size)) : app.frame(size).lines.join("\n");
  return {
    app,
    client,
    screen,
    type: (text: string) => new KeyDecoder().push(text).forEach((key) => app.press(key)),
    see(pattern: RegExp) {
      const { promise, resolve, reject } = Promise.withResolvers<void>();
      const timer = setTimeout(() => reject(new Error(`No ${pattern} in:\n${screen()}`)), 20_000);
      changed = () => pattern.test(screen()) && resolve();
      changed();
      return promise.finally(() => clearTimeout(timer));
    },
    [Symbol.dispose]() {
      app.close();
      client.close();
    },
  };
}
