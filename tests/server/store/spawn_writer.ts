import { fileURLToPath } from "node:url";

/** Runs `writer.ts` with leave to write in its folder and nowhere else. */
export function spawnWriter(folder: string) {
  const script = fileURLToPath(new URL("writer.ts", import.meta.url));
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", "--allow-read", `--allow-write=${folder}`, script, folder],
    stdout: "piped",
  }).spawn();
  const output = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  let killed = false;
  /** Reads until `seq` is announced or the process has ended, and returns the last announced. */
  async function reach(seq: number): Promise<number> {
    while (true) {
      const announced = text.split("\n").length - 1;
      const { value } = announced < seq ? await output.read() : { value: undefined };
      if (value === undefined) return announced;
      text += value;
    }
  }
  async function kill(): Promise<number> {
    if (!killed) child.kill("SIGKILL");
    killed = true;
    await child.status;
    return await reach(Infinity);
  }
  return { reach, kill, [Symbol.asyncDispose]: async () => void await kill() };
}
