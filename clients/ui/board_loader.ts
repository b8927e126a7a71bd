/** Fetches a game's board when it is first needed. The server lists the files in the page. */
import { useEffect } from "preact/hooks";
import type { AnyBoard, GameFiles } from "../../games/contract/board.ts";
import { useCounter } from "./hooks.ts";

let listed: ReadonlyMap<string, GameFiles> | undefined;
const loading = new Map<string, Promise<AnyBoard | null>>();
const loaded = new Map<string, AnyBoard | null>();

/** By id, for every game that the server hosts. */
export function gameFiles(): ReadonlyMap<string, GameFiles> {
  return listed ??= new Map(
    Object.entries(JSON.parse(document.getElementById("app")!.dataset.games!)),
  );
}

/** Null for a game that has no board, or whose board does not load. */
export function loadBoard(game: string): Promise<AnyBoard | null> {
  const known = loading.get(game);
  if (known) return known;
  const board = fetchBoard(gameFiles().get(game) ?? {})
    .catch((error) => {
      console.error(`The board of ${game} did not load`, error);
      return null;
    })
    .then((board) => {
      loaded.set(game, board);
      return board;
    });
  loading.set(game, board);
  return board;
}

/** The same for a component, which is drawn again when it comes. Undefined until then. */
export function useBoard(game: string): AnyBoard | null | undefined {
  const [, redraw] = useCounter();
  const board = gameFiles().get(game)?.board ? loaded.get(game) : null;
  useEffect(() => {
    if (board === undefined) loadBoard(game).then(redraw);
  }, [game]);
  return board;
}

async function fetchBoard({ board, style }: GameFiles): Promise<AnyBoard | null> {
  if (!board) return null;
  const [module] = await Promise.all([
    import(new URL(board, document.baseURI).href),
    style && addStyle(style),
  ]);
  return module.default;
}

function addStyle(href: string): Promise<unknown> {
  return new Promise((onload, onerror) => {
    const link = { rel: "stylesheet", href, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
}
