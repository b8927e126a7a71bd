import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { configure, reset } from "@logtape/logtape";
import { servePage } from "../../../server/pages/page.ts";
import { playPage } from "../../../server/pages/play_page.ts";

const PAGE_PATHS = ["/", "/page.js", "/page.css", "/icon.svg", "/board-dara.js"];
const GZIP = { headers: { "Accept-Encoding": "br, gzip" } };
const play = playPage();

Deno.test("every file of a page has a strict policy, and the page names none from outside", async () => {
  for (const path of PAGE_PATHS) {
    const { status, headers } = await play.request(path);
    assert.equal(status, 200, path);
    const policy = headers.get("Content-Security-Policy")!;
    assert.match(policy, /default-src 'none'/);
    assert.doesNotMatch(policy, /unsafe|\*|https?:|data:/);
  }
  for (const path of await firstLoad()) assert.equal((await play.request(path)).status, 200, path);
});

async function firstLoad() {
  const page = await (await play.request("/")).text();
  return ["/", ...[...page.matchAll(/(?:src|href)="([^"]*)"/g)].map(([, url]) => `/${url}`)];
}

Deno.test("the first load is under 100 kB gzipped, and holds no zod and no board", async () => {
  let size = 0;
  const paths = await firstLoad();
  for (const path of paths) {
    const response = await play.request(path, GZIP);
    assert.equal(response.headers.get("Content-Encoding"), "gzip");
    const gzipped = await response.bytes();
    size += gzipped.length;
    const text = gunzipSync(gzipped).toString();
    assert.equal(text, await (await play.request(path)).text());
    assert.doesNotMatch(text, /ZodError|_zod|winning-line/);
    for (const [, name] of text.matchAll(/(?:from|import)"\.(\/[^"]+)"/g)) {
      assert.ok(paths.includes(name), name);
    }
  }
  assert.ok(size < 100_000, `${size} bytes`);
  assert.match(await (await play.request("/board-tictactoe.js")).text(), /winning-line/);
});

Deno.test("a file is not sent again, and not compressed for one who declines", async () => {
  const first = await play.request("/page.css", { headers: { "Accept-Encoding": "gzip;q=0" } });
  assert.equal(first.headers.get("Content-Encoding"), null);
  const asking = (etag: string) =>
    play.request("/page.css", { headers: { "If-None-Match": etag } });
  assert.equal((await asking(`"old", ${first.headers.get("ETag")}`)).status, 304);
  assert.equal((await asking('"old"')).status, 200);
});

/** A page in a folder under node_modules, as after an install by npm. */
async function installedPage(script: string) {
  const root = await Deno.makeTempDir();
  const folder = `${root}/node_modules/a page`;
  await Deno.mkdir(folder, { recursive: true });
  await Deno.writeTextFile(`${folder}/main.ts`, script);
  await Deno.writeTextFile(`${folder}/main.css`, "p { color: red }");
  const app = servePage({
    title: "<Test>",
    script: pathToFileURL(`${folder}/main.ts`),
    style: pathToFileURL(`${folder}/main.css`),
  });
  return { app, folder, [Symbol.asyncDispose]: () => Deno.remove(root, { recursive: true }) };
}

Deno.test("a page is bundled on the first request, and only then", async () => {
  await using page = await installedPage("");
  await Deno.writeTextFile(`${page.folder}/main.ts`, 'const said: string = "first"; alert(said);');
  assert.match(await (await page.app.request("/")).text(), /<title>&lt;Test&gt;/);
  await Deno.writeTextFile(`${page.folder}/main.ts`, 'alert("second");');
  assert.match(await (await page.app.request("/page.js")).text(), /first/);
});

Deno.test("a page that cannot be built says so, and the log has the cause once", async () => {
  const lines: string[] = [];
  await configure({
    sinks: { lines: ({ message }) => lines.push(message.join("")) },
    loggers: [{ category: "parlor", sinks: ["lines"] }, { category: ["logtape", "meta"] }],
    reset: true,
  });
  try {
    await using page = await installedPage('import "./missing.ts";');
    for (const path of ["/", "/", "/page.js"]) {
      const response = await page.app.request(path);
      assert.equal(response.status, 503);
      const text = await response.text();
      assert.match(text, /could not be built/);
      assert.doesNotMatch(text, /missing\.ts/);
    }
    assert.equal(lines.length, 1);
    assert.match(lines[0], /Cannot build the page <Test>: .*missing\.ts/s);
  } finally {
    await reset();
  }
});
