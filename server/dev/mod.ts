/** What `parlor dev` runs: a workbench that follows a game's files. */
import { fileURLToPath } from "node:url";
import { getLogger } from "@logtape/logtape";
import { ActorSystem, systemClock } from "../../actors/runtime/mod.ts";
import type { Game } from "../../games/contract/game.ts";
import { containStrays, GUARD_LIMITS, guardGame, type Problem } from "../../games/guard/mod.ts";
import { loadGames } from "../node/load_games.ts";
import { buildPage } from "../pages/build.ts";
import { Bundler } from "../pages/bundler.ts";
import { digest } from "../pages/digest.ts";
import { FreshModules, withPlainUrls } from "./fresh_modules.ts";
import { LatestOnly } from "./latest_only.ts";
import { Saves } from "./saves.ts";
import { workbenchActor, type WorkbenchMessage } from "./workbench_actor.ts";
import { WorkbenchPort } from "./workbench_port.ts";

const log = getLogger(["parlor", "dev"]);

const PARLOR = fileURLToPath(new URL("../../", import.meta.url));
const PAGE = {
  title: "Parlor workbench",
  script: new URL("../../clients/dev/main.tsx", import.meta.url),
  style: new URL("../../clients/dev/main.css", import.meta.url),
  readable: true,
};

export interface WorkbenchOptions {
  /** The game's file, as an absolute path. */
  readonly path: string;
  readonly port: number;
  /** How long one call of the game may take. */
  readonly maxCallMs?: number;
  /** Told of each edition of the game that loads, under its guard. */
  onGame(game: Game): void;
}

export interface OpenWorkbench extends AsyncDisposable {
  readonly url: string;
}

export async function openWorkbench(options: WorkbenchOptions): Promise<OpenWorkbench> {
  const { path, maxCallMs = GUARD_LIMITS.maxCallMs } = options;
  await using opened = new AsyncDisposableStack();
  const system = new ActorSystem({ clock: systemClock });
  const tell = (message: WorkbenchMessage): void => system.send(workbench, message);
  const port = opened.use(new WorkbenchPort(options.port, tell));
  const workbench = system.spawn("workbench", workbenchActor((shown) => port.publish(shown)));
  opened.defer(() => system.shutdown());
  const modules = opened.use(new FreshModules(path));
  const bundler = opened.use(new Bundler());
  /** The last that loaded. It goes on being played while a newer one does not. */
  let games: Game[] = [];
  opened.use(containStrays(() => games));

  function onProblem({ message: what, line }: Problem): void {
    const message = withPlainUrls(line ? `${what} (${line})` : what);
    log.error("{message}", { message });
    tell({ type: "fault", message });
  }

  async function loadRules(): Promise<Game> {
    modules.renew();
    const [game] = await loadGames([path]);
    games = [guardGame(game, { maxCallMs, onProblem })];
    tell({ type: "loaded", game: games[0] });
    return games[0];
  }

  async function buildBoard(problems: string[]): Promise<string> {
    const { assets, faults, sources } = await buildPage({ ...PAGE, games }, bundler);
    problems.push(...faults);
    port.assets = assets;
    saves.follow(games.flatMap(({ board }) => board ? fileURLToPath(board) : []));
    saves.follow(sources.filter((file) => !file.startsWith(PARLOR) && !/[\\/]npm[\\/]/.test(file)));
    return digest([...assets.values()].map(({ etag }) => etag).join());
  }

  const reload = new LatestOnly(async () => {
    const problems: string[] = [];
    const note = ({ message }: Error): undefined => void problems.push(withPlainUrls(message));
    const game = await loadRules().catch(note);
    saves.follow(modules.paths);
    const build = await buildBoard(problems).catch(note) ?? "";
    tell({ type: "files", build, problems });
    for (const problem of problems) log.error("{problem}", { problem });
    if (game) options.onGame(game);
  });
  opened.defer(() => reload.idle);
  const saves = opened.use(new Saves(() => reload.run()));
  saves.follow([path]);
  await reload.run();

  const running = opened.move();
  return { url: port.url, [Symbol.asyncDispose]: () => running.disposeAsync() };
}
