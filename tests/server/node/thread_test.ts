import assert from "node:assert/strict";
import { Thread } from "../../../server/node/thread.ts";

const scriptOf = (source: string) => `data:text/javascript,${encodeURIComponent(source)}`;
const HALVER = scriptOf(`
  import { workOn } from "${import.meta.resolve("../../../server/node/thread_work.ts")}";
  workOn((n) => {
    if (n % 2) throw new Error(n + " is odd");
    return n / 2;
  });`);
const instead = (n: number) => Promise.resolve(-n);

Deno.test("each task gets its own outcome, and a failure spoils no other", async () => {
  await using thread = new Thread(HALVER, instead);
  const outcomes = [2, 3, 8].map((n) => thread.run(n).catch(({ message }) => message));
  assert.deepEqual(await Promise.all(outcomes), [1, "3 is odd", 4]);
});

Deno.test("a thread ends after its tasks, and later ones are done without it", async () => {
  const thread = new Thread(HALVER, instead);
  const outcome = thread.run(6);
  await thread[Symbol.asyncDispose]();
  assert.deepEqual([await outcome, await thread.run(6)], [3, -6]);
});

Deno.test("the tasks of a thread that cannot start are done without it", async () => {
  await using thread = new Thread(scriptOf('throw new Error("as planned")'), instead);
  assert.deepEqual(await Promise.all([thread.run(2), thread.run(4)]), [-2, -4]);
  assert.equal(await thread.run(6), -6);
});

Deno.test({
  name: "a thread starts only once there are descriptors for it, and the process lives",
  ignore: Deno.build.os === "windows",
  async fn() {
    const program = scriptOf(`
      import { Thread } from "${import.meta.resolve("../../../server/node/thread.ts")}";
      await using thread = new Thread(${JSON.stringify(HALVER)}, async (n) => -n);
      const files = [];
      try {
        while (true) files.push(Deno.openSync("/dev/null"));
      } catch {}
      const outcomes = new Set();
      for (const file of files) {
        outcomes.add(await thread.run(6));
        file.close();
      }
      console.log([...outcomes].join());`);
    const config = `--config=${import.meta.dirname}/../../../deno.json`;
    const run = [Deno.execPath(), "run", "-A", config, program];
    const args = ["-c", 'ulimit -n 64 && exec "$@"', "sh", ...run];
    const { stdout } = await new Deno.Command("sh", { args, stderr: "inherit" }).output();
    assert.equal(new TextDecoder().decode(stdout), "-6,3\n");
  },
});
