/** A real program on a real pseudo-terminal of 80 by 24. */
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { scratchFolder } from "./live.ts";

/** `script` gets a scratch folder. The window stays when it has ended, and then says `[exit <code>]`. */
export async function inTmux(script: (folder: string) => string) {
  const folder = scratchFolder();
  const tmux = async (...args: string[]) => {
    const all = ["-u", "-f", "/dev/null", "-S", `${folder.path}/socket`, ...args];
    const { stdout } = await new Deno.Command("tmux", { args: all, env: { LC_ALL: "C.UTF-8" } })
      .output();
    return new TextDecoder().decode(stdout);
  };
  const command = `${script(folder.path)}; echo "[exit $?]"; read wait`;
  await tmux("new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", command);
  /** Waits until the screen matches, and returns it without its empty rows at the bottom. */
  async function see(pattern: RegExp) {
    let screen = "";
    for (let tries = 0; tries < 600 && !pattern.test(screen); tries++) {
      await sleep(50);
      screen = (await tmux("capture-pane", "-p", "-J")).replace(/ +$/gm, "").trimEnd();
    }
    assert.match(screen, pattern);
    return screen;
  }
  return {
    tmux,
    folder: folder.path,
    see,
    /** Keys by tmux's names for them, such as `Enter` or `C-c`. */
    press: (...keys: string[]) => tmux("send-keys", ...keys),
    write: (text: string) => tmux("send-keys", "-l", "--", text),
    async type(line: string, expected: RegExp) {
      await tmux("send-keys", "-l", "--", `${line}\r`);
      return await see(expected);
    },
    async [Symbol.asyncDispose]() {
      await tmux("kill-server");
      folder[Symbol.dispose]();
    },
  };
}
