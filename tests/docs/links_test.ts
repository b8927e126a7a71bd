import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { filesIn, read } from "../support/files.ts";
import { ROOT } from "../support/live.ts";

const LINK = /\]\(<?([^)\s>]+)|^\[[^\]]+\]:\s+(\S+)|\b(?:href|src)="([^"]+)"/gm;

function proseOf(page: string) {
  return read(page).replace(/^ *```[^]*?^ *```/gm, "");
}

/** A page's anchors as GitHub makes them: a heading that comes again gets a number. */
function anchorsOf(page: string) {
  const slugs = Array.from(
    proseOf(page).matchAll(/^#+ (.*)/gm),
    ([, title]) => title.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-"),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}

function resolves(page: string, link: string) {
  const [path, anchor] = decodeURI(link).split("#");
  const target = path === "" ? page : join(dirname(page), path);
  if (target.startsWith("..") || !existsSync(join(ROOT, target))) return false;
  return !anchor || !target.endsWith(".md") || anchorsOf(target).includes(anchor);
}

for (const page of ["README.md", ...filesIn("docs", /\.md$/)]) {
  Deno.test(`every relative link in ${page} leads somewhere`, () => {
    const links = [...proseOf(page).replace(/`[^`]*`/g, "").matchAll(LINK)]
      .map(([, inline, defined, html]) => inline ?? defined ?? html)
      .filter((link) => !/^[a-z]+:/.test(link));
    assert.deepEqual(links.filter((link) => !resolves(page, link)), []);
  });
}

Deno.test("the README links to every page of the manual", () => {
  const readme = read("README.md");
  assert.deepEqual(filesIn("docs", /\.md$/).filter((page) => !readme.includes(`](${page})`)), []);
});
