/** `parlor-client`, installed outside the checkout, from Node, `tsc` and a Vite build. */
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { browserTest, launchBrowser } from "../support/browser.ts";
import { read } from "../support/files.ts";
import { liveServer, ROOT, scratchFolder } from "../support/live.ts";
import { succeed } from "../support/run.ts";

const PLAY = `import { Client } from "parlor-client";

export async function play(url: string, name: string): Promise<string> {
  const client = new Client(url);
  await client.request("hello", { name });
  const { room } = await client.request("create", { game: "tictactoe" });
  await client.request("bot", { level: "easy" });
  const game = client.game("tictactoe");
  for (;;) {
    const { view, result } = await game.until((s) => s.status === "over" || s.view?.turn === s.seat);
    if (result) break;
    const cell = view!.board.join("").indexOf(".");
    await game.act({ type: "mark", row: Math.floor(cell / 3), col: cell % 3 });
  }
  const { status } = game.state!;
  await client.request("quit");
  return \`\${room.length > 0} \${status}\`;
}

export function mistakes(client: Client) {
  // @ts-expect-error A name is text.
  client.request("hello", { name: 5 });
  // @ts-expect-error There is no such action.
  client.game("tictactoe").act({ type: "fire" });
  // @ts-expect-error A state has no such field.
  client.state?.colour;
}
`;

/** Beside a copy of the examples, which import `parlor` and `parlor/board`. */
const OWN_GAMES = `import { type BuiltInGames, Client, type TypesOf } from "parlor-client";
import type arena from "./games/arena/game.ts";
import type nim from "./games/nim.ts";
import type tug from "./games/tug/game.ts";

type Games = BuiltInGames & {
  arena: TypesOf<typeof arena>;
  nim: TypesOf<typeof nim>;
  tug: TypesOf<typeof tug>;
};

export function stones(url: string): number | undefined {
  const client = new Client<Games>(url);
  const game = client.game("nim");
  game.act({ type: "take", count: 2 });
  // @ts-expect-error A count is a number.
  game.act({ type: "take", count: "2" });
  // @ts-expect-error The view has no such field.
  game.state?.view?.pebbles;
  client.game("tug").onUpdate(({ events }) => events[0]!.prize);
  // @ts-expect-error An event has no such field.
  client.game("tug").onUpdate(({ events }) => events[0]!.colour);
  // @ts-expect-error There is no such action.
  client.game("arena").act({ type: "take" });
  return game.state?.view?.stones;
}
`;

const PAGE = `<script type="module">
import "./own_games.ts";
import { play } from "./play.ts";
play(new URLSearchParams(location.search).get("server"), "Web")
  .catch((error) => error.code + ": " + error.message)
  .then((text) => document.body.textContent = text);
</script>`;

browserTest("parlor-client plays from Node and from a Vite build, with its types", async () => {
  using folder = scratchFolder();
  const here = { cwd: folder.path };
  const write = (name: string, text: string) => Deno.writeTextFileSync(join(here.cwd, name), text);
  const tarball = await succeed(Deno.execPath(), ["task", "-q", "pack:client", here.cwd], {
    cwd: ROOT,
  });
  write("package.json", '{ "type": "module" }');
  write("play.ts", PLAY);
  write("index.html", PAGE);
  await succeed("npm", ["install", "--no-audit", tarball.trim()], here);
  assert.deepEqual(
    [...Deno.readDirSync(join(here.cwd, "node_modules"))].map(({ name }) => name).sort(),
    [".package-lock.json", "parlor-client"],
  );
  await succeed("npm", ["install", "--no-audit", "typescript@5.9.3", "vite@6.3.5"], here);
  await succeed(
    "npx",
    ["tsc", "--strict", "--target", "es2022", "--module", "nodenext", "play.ts"],
    here,
  );
  cpSync(join(ROOT, "examples"), join(here.cwd, "games"), { recursive: true });
  write("own_games.ts", OWN_GAMES);
  const { compilerOptions } = JSON.parse(read("docs/sdk.md").match(/```json\n([^`]*)/)![1]);
  for (const module of ["preserve", "nodenext"]) {
    const options = { ...compilerOptions, module, target: "es2023", strict: true, noEmit: true };
    write("tsconfig.json", JSON.stringify({ compilerOptions: options, files: ["own_games.ts"] }));
    await succeed("npx", ["tsc"], here);
  }
  // A new project's settings are stricter still, as with `noUncheckedIndexedAccess`.
  await succeed("npx", ["tsc", "--init"], { cwd: join(here.cwd, "games") });
  const fresh = {
    extends: "./games/tsconfig.json",
    compilerOptions: { ...compilerOptions, noEmit: true },
    files: ["own_games.ts", "games/connect_four.ts", "games/werewolf/game.ts"],
  };
  write("fresh.json", JSON.stringify(fresh));
  await succeed("npx", ["tsc", "--project", "fresh.json"], here);
  assert.doesNotMatch(await succeed("npx", ["vite", "build"], here), /externalized/);

  await using site = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const path = new URL(url).pathname;
    const [file, type] = path.endsWith(".js") ? [path, "javascript"] : ["index.html", "html"];
    const headers = { "content-type": `text/${type}` };
    return new Response(Deno.readFileSync(join(here.cwd, "dist", file)), { headers });
  });
  await using server = await liveServer({ allowOrigin: [`http://127.0.0.1:${site.addr.port}`] });
  const webSocket = `ws://127.0.0.1:${server.ports.web}/ws`;
  for (const url of [`tcp://127.0.0.1:${server.ports.json}`, webSocket]) {
    const script = `console.log(await (await import("./play.js")).play("${url}", "Node"))`;
    assert.equal(await succeed("node", ["--input-type=module", "-e", script], here), "true over\n");
  }

  await using browser = await launchBrowser();
  const from = (host: string) =>
    browser.open(`http://${host}:${site.addr.port}/?server=${webSocket}`);
  await (await from("127.0.0.1")).getByText("true over").waitFor();
  await (await from("localhost")).getByText(/^origin_refused: .*--allow-origin/).waitFor();
});
