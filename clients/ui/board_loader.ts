/** Fetches a game's board when it is first needed. The server lists the files in the page. */
import { useEffect } from "preact/hooks";
import type { AnyBoard, GameFiles } from "../../games/contract/board.ts";
import { useCounter } from "./hooks.ts";

let listed: ReadonlyMap<string, GameFiles> | undefined;
const loading = new Map<string, Promise<void>>();
const loaded = new Map<string, AnyBoard | null>();

/** By id, for every game that the server hosts. */
export function gameFiles(): ReadonlyMap<string, GameFiles> {
  return listed ??= new Map(
    Object.entries(JSON.parse(document.getElementById("app")!.dataset.games!)),
  );
}

/** Undefined until it comes, and null for a game that has no board, or whose board does not load. */
export function useBoard(game: string): AnyBoard | null | undefined {
  const [, redraw] = useCounter();
  const { board: script, style } = gameFiles().get(game) ?? {};
  const board = script ? loaded.get(game) : null;
  useEffect(() => {
    if (board !== undefined) return;
    if (!loading.has(game)) loading.set(game, load(game, script!, style));
    loading.get(game)!.then(redraw);
  }, [game]);
  return board;
}

async function load(game: string, script: string, style?: string): Promise<void> {
  try {
    const [module] = await Promise.all([
      import(new URL(script, document.baseURI).href),
      style && addStyle(style),
    ]);
    loaded.set(game, module.default);
  } catch (error) {
    console.error(`The board of ${game} did not load`, error);
    loaded.set(game, null);
  }
}

function addStyle(href: string): Promise<unknown> {
  return new Promise((onload, onerror) => {
    const link = { rel: "stylesheet", href, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
}
