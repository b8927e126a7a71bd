/** A page's files, made from its sources and the boards of the games that it shows. */
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { html, raw } from "hono/html";
import type { GameFiles } from "../../games/contract/board.ts";
import type { Game } from "../../games/contract/game.ts";
import type { Site } from "../../protocol/site.ts";
import { type Asset, makeAsset } from "./asset.ts";
import type { Bundler } from "./bundler.ts";
import { htmlPage } from "./html_page.ts";
import type { Bundle, Recipe } from "./recipe.ts";

export interface PageSource {
  readonly title: string;
  readonly site?: Site;
  /** A TypeScript module, which draws into `#app`. */
  readonly script: URL;
  /** A style sheet, which may `@import` others. */
  readonly style: URL;
  readonly games?: readonly Game[];
  /** Modules in place of the files at these paths. */
  readonly replaced?: Recipe["made"];
  /** See {@link Recipe}. */
  readonly readable?: boolean;
}

export interface BuiltPage {
  /** By path. The page names its files relatively, so it works under any prefix. */
  readonly assets: ReadonlyMap<string, Asset>;
  /** Why a game's board or emblem was left out, which leaves that game to be played as text. */
  readonly faults: readonly string[];
  /** The paths of the files that it was made from. */
  readonly sources: readonly string[];
}

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<rect width="32" height="32" rx="8" fill="#1d4a3c"/>
<path d="M9 26V15a7 7 0 0 1 14 0v11z" fill="#f0b650"/>
<circle cx="19.5" cy="19" r="1.5" fill="#1d4a3c"/></svg>`;

export async function buildPage(page: PageSource, bundler: Bundler): Promise<BuiltPage> {
  const { games = [] } = page;
  const faults: string[] = [];
  const bundle = await bundleWhatWorks(page, bundler, faults);
  const files = new Map<string, string | Uint8Array>([["icon.svg", ICON]]);
  for (const [name, content] of Object.entries(bundle.files)) {
    files.set(name, Uint8Array.fromBase64(content));
  }
  for (const { id, emblem } of games) {
    if (!emblem) continue;
    await readFile(emblem).then(
      (picture) => files.set(`emblem-${id}.svg`, picture),
      (error) => faults.push(`The emblem of ${id}: ${error.message}`),
    );
  }
  const named = (name: string): string | undefined => files.has(name) ? name : undefined;
  const listed = games.map(({ id }): [string, GameFiles] => [id, {
    board: named(`board-${id}.js`),
    style: named(`board-${id}.css`),
    emblem: named(`emblem-${id}.svg`),
  }]);
  const index = shell(page, bundle.imports["page.js"], Object.fromEntries(listed));

  const assets = new Map([["/", await makeAsset("index.html", index)]]);
  for (const [name, content] of files) assets.set(`/${name}`, await makeAsset(name, content));
  return { assets, faults, sources: Object.keys(bundle.sources) };
}

/** The page and its boards are one bundle, so that they share Preact and the board kit. */
async function bundleWhatWorks(
  { script, style, games = [], replaced, readable = false }: PageSource,
  bundler: Bundler,
  faults: string[],
): Promise<Bundle> {
  const own = [script, style].map((url) => ({ name: "page", path: fileURLToPath(url) }));
  const bundle = (entries: Recipe["entries"], boarded: readonly Game[]): Promise<Bundle> =>
    bundler.bundle({
      entries: [...entries, ...boarded.flatMap(boardEntries)],
      made: {
        ...replaced,
        ...Object.fromEntries(boarded.map((game) => [`board-${game.id}`, boardModule(game)])),
      },
      readable,
    });
  const boarded = games.filter(({ board }) => board);
  try {
    return await bundle(own, boarded);
  } catch {
    const working: Game[] = [];
    for (const game of boarded) {
      await bundle([], [game]).then(
        () => working.push(game),
        ({ message }) => faults.push(`The board of ${game.id}: ${message}`),
      );
    }
    return await bundle(own, working);
  }
}

function boardEntries({ id, board }: Game): Recipe["entries"] {
  const name = `board-${id}`;
  const style = fileURLToPath(board!).replace(/\.\w+$/, ".css");
  return [{ name, path: name }, ...existsSync(style) ? [{ name, path: style }] : []];
}

/** The game's strings come as data, so that a board need not import the rules to have them. */
function boardModule({ board, strings }: Game): string {
  return `import { board } from ${JSON.stringify(fileURLToPath(board!))};
export default { ...board, strings: [...board.strings ?? [], ${JSON.stringify(strings)}] };`;
}

function shell(
  { title, site = { title } }: PageSource,
  preloads: readonly string[],
  games: object,
): string {
  const head = html`
    <link rel="icon" href="icon.svg">
    <link rel="stylesheet" href="page.css">
    <script type="module" src="page.js"></script>
    ${preloads.map((name) => raw(`<link rel="modulepreload" href="${name}">`))}
  `;
  const body = html`
    <div id="app" data-games="${JSON.stringify(games)}" data-site="${JSON.stringify(site)}"></div>
    <noscript>${title} needs JavaScript.</noscript>
  `;
  return htmlPage(title, body, head);
}
