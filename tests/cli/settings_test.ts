import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { writeSettings } from "../../bin/settings.mjs";
import { ROOT, scratchFolder } from "../support/live.ts";

function importsFor(files: Record<string, string>) {
  using project = scratchFolder();
  Deno.mkdirSync(join(project.path, "node_modules/dice"), { recursive: true });
  for (const [name, text] of Object.entries({ ...files, "node_modules/game.ts": "" })) {
    Deno.writeTextFileSync(join(project.path, name), text);
  }
  const folder = writeSettings(ROOT, [join(project.path, "node_modules/game.ts")]);
  const text = Deno.readTextFileSync(join(folder, "deno.json"));
  Deno.removeSync(folder, { recursive: true });
  return JSON.parse(text.replaceAll(pathToFileURL(project.path).href, "<project>")).imports;
}

Deno.test("a project's imports are read as editors save them, and replace none that is shared", () => {
  const imports = importsFor({
    "deno.jsonc":
      '\ufeff{ // Mine.\r\n "imports": { "lib/": "./lib/", /* */ "a": "npm:a//,}",\r\n' +
      '"preact": "npm:preact@8", }, }',
  });
  assert.deepEqual([imports["lib/"], imports.a], ["<project>/lib/", "npm:a//,}"]);
  assert.equal(imports.preact, importsFor({}).preact);
});

Deno.test("a package.json gives the versions that are installed, or else its ranges", () => {
  const imports = importsFor({
    "package.json": '{ "dependencies": { "dice": "^1", "cards": "^2" } }',
    "node_modules/dice/package.json": '{ "name": "dice", "version": "1.4.0" }',
  });
  assert.deepEqual([imports.dice, imports.cards], ["npm:dice@1.4.0", "npm:cards@^2"]);
});

Deno.test("settings that are broken are named", () => {
  assert.throws(() => importsFor({ "deno.json": "{ imports" }), /Cannot read .*deno\.json/);
});
