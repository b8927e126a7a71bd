import assert from "node:assert/strict";
import { scratchFolder, serveProcess } from "../../support/live.ts";
import { mark } from "../../support/moves.ts";
import { eventually } from "../cluster/servers.ts";

Deno.test("while its data is not where a restart would find it, a server stores nothing", async () => {
  using parent = scratchFolder();
  const [data, aside] = [`${parent.path}/data`, `${parent.path}/aside`];
  await using server = await serveProcess(data);
  const readiness = (status: number) =>
    eventually(async () => {
      const response = await fetch(`http://127.0.0.1:${server.ports.admin}/readyz`);
      await response.body?.cancel();
      return response.status === status;
    }, 20_000);
  const [ann, bob] = [await server.player("Ann"), await server.player("Bob")];
  await ann.ok("create", { game: "tictactoe", room: "den" });
  await bob.ok("join", { room: "den" });

  Deno.renameSync(data, aside);
  await readiness(503);
  await ann.refused("storage_unavailable", "act", { action: mark(0, 0) });
  await ann.refused("storage_unavailable", "register", { password: "a long password" });
  assert.match(server.output.stderr, /parlor.db was deleted, moved or replaced/);

  Deno.renameSync(aside, data);
  await readiness(200);
  await ann.act(mark(0, 0));

  // As when a backup is restored under a running server.
  Deno.copyFileSync(`${data}/parlor.db`, `${data}/copy`);
  Deno.renameSync(`${data}/copy`, `${data}/parlor.db`);
  await readiness(503);
  Deno.removeSync(data, { recursive: true });
  await bob.refused("storage_unavailable", "act", { action: mark(1, 1) });
  assert.equal((await server.kill("SIGTERM")).code, 0);
});
