import assert from "node:assert/strict";
import { connectToNats } from "../../../server/cluster/nats.ts";
import { freePort, ScratchServer } from "../../../server/cluster/scratch_servers.ts";
import { ROOT } from "../../support/live.ts";
import { needs } from "../../support/programs.ts";

const { path, test } = needs("nats-server", "nats-server", ["/usr/sbin"]);

test("the NATS of compose.yaml takes its nodes' password, and nobody without it", async () => {
  const compose = Deno.readTextFileSync(`${ROOT}compose.yaml`).replaceAll(
    /\$\{NATS_PASSWORD.*?\}/g,
    "7up",
  );
  const { username: user, password: pass } = new URL(/PARLOR_NATS: (.*)/.exec(compose)![1]);
  const [, file, mounted] = /- \.\/(\S*nats.conf):(.*):ro/.exec(compose)!;
  assert.ok(compose.includes(`"--config", "${mounted}"`));
  const port = freePort();
  const command = new Deno.Command(path!, {
    args: ["--config", ROOT + file, "--addr=127.0.0.1", `--port=${port}`],
    env: { QUOTED_PASSWORD: /QUOTED_PASSWORD: '(.*)'/.exec(compose)![1] },
    stderr: "piped",
  });
  await using _nats = await new ScratchServer(`127.0.0.1:${port}`, command, "is ready", "SIGTERM")
    .start();
  await assert.rejects(connectToNats(`nats://127.0.0.1:${port}`), /Authorization/);
  await (await connectToNats(`nats://${user}:${pass}@127.0.0.1:${port}`)).close();
});
