import assert from "node:assert/strict";
import { scratchFolder, serveProcess } from "../support/live.ts";
import { mark } from "../support/moves.ts";
import { needs } from "../support/programs.ts";

const prlimit = needs("prlimit", "util-linux");

async function limitFileSize(pid: number, bytes: number | "unlimited") {
  const args = [`--pid=${pid}`, `--fsize=${bytes}:`];
  assert.ok((await new Deno.Command(prlimit.path!, { args }).output()).success);
}

prlimit.test("past a limit on file size moves are refused, and play goes on without it", async () => {
  using folder = scratchFolder();
  await using server = await serveProcess(folder.path);
  const [ana, bob] = [await server.player("Ana"), await server.player("Bob")];
  await ana.ok("create", { game: "tictactoe", room: "den" });
  await bob.ok("join", { room: "den" });
  await ana.act(mark(0, 0));

  await limitFileSize(server.pid, 1);
  await bob.refused("storage_unavailable", "act", { action: mark(1, 1) });
  assert.deepEqual((await ana.ok("look")).state.view.board, ["X..", "...", "..."]);

  await limitFileSize(server.pid, "unlimited");
  await bob.act(mark(1, 1));
  assert.deepEqual(bob.state.view.board, ["X..", ".O.", "..."]);
});
