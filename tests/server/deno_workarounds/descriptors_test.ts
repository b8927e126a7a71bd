import assert from "node:assert/strict";
import { needs } from "../../support/programs.ts";

const prlimit = needs("prlimit", "util-linux");

prlimit.test("Deno's ports still go deaf, silently, once descriptors have run out", async () => {
  const script = `${import.meta.dirname}/starved_port.ts`;
  const args = ["--nofile=1024", Deno.execPath(), "run", "-A", script];
  const { stdout } = await new Deno.Command(prlimit.path!, { args, stderr: "inherit" }).output();
  const outcome = JSON.parse(new TextDecoder().decode(stdout));
  assert.deepEqual(outcome, { starved: true, accepted: 1, errors: 0 });
});
