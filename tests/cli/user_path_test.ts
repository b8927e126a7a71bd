import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  FREE_PORTS,
  parlorCommand,
  ROOT,
  runParlor,
  scratchFolder,
  whenReady,
} from "../support/live.ts";

Deno.test("under deno task, every path that is given starts where the user stands", async () => {
  using folder = scratchFolder();
  const here = (name: string) => join(folder.path, name);
  const asTask = { cwd: ROOT, env: { INIT_CWD: folder.path } };
  const serve = ["serve", ...FREE_PORTS, "--log-format=json", "--data=mine"];
  const server = await whenReady(parlorCommand(serve, asTask).spawn());
  await server.kill("SIGTERM");
  assert(existsSync(here("mine/parlor.db")));

  await runParlor(["backup", "copy.db"], {
    ...asTask,
    env: { ...asTask.env, PARLOR_DATA: "mine" },
  });
  assert(existsSync(here("copy.db")));

  for (
    const [named, ...args] of [
      ["mine", "replay", "--data=mine"],
      ["lost.json", "replay", "lost.json"],
      ["lost.json", "replay", "--verify=lost.json"],
      ["cert.pem", ...serve, "--tls-cert=cert.pem", "--tls-key=key.pem"],
    ]
  ) {
    const { stdout, stderr } = await runParlor(args, asTask);
    assert((stdout + stderr).includes(here(named)), stdout + stderr);
  }
});
