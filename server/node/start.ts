import type { Authenticate } from "../../actors/embedding/contract.ts";
import type { Clock } from "../../actors/runtime/mod.ts";
import type { Store } from "../../actors/store.ts";
import { BUILT_IN_GAMES } from "../../games/built_in.ts";
import { Catalog } from "../../games/engine/catalog.ts";
import type { Game } from "../../games/contract/game.ts";
import { containStrays } from "../../games/guard/mod.ts";
import { guarded } from "./added_games.ts";
import { CallWitness } from "./call_witness.ts";
import { limitsOf } from "./limit_flags.ts";
import type { Match } from "../../protocol/admin.ts";
import type { AdminCall } from "../admin/in_process.ts";
import { spawnMonitor } from "../admin/monitor.ts";
import { checkAdminToken, sharedAdminToken } from "../admin/token.ts";
import { appOf } from "../app/mod.ts";
import type { Cluster } from "../cluster/mod.ts";
import { type Config, resolveConfig } from "./config.ts";
import { cpuMs } from "../../games/guard/cpu_time.ts";
import { Core } from "./core.ts";
import { FairClock } from "../deno_workarounds/fair_clock.ts";
import { Listeners, type Ports } from "../transports/listeners.ts";
import { loadGames } from "./load_games.ts";
import { loadLanguages } from "./load_languages.ts";
import { logUntilConfigured } from "./log.ts";
import { pairer } from "./pairing/pairer.ts";
import { ScryptHasher } from "./passwords/scrypt_hasher.ts";
import { openSqliteStore } from "../store/sqlite/mod.ts";
import { loadTls } from "../transports/tls.ts";
import { UserError } from "./user_error.ts";

const DAY_MS = 86_400_000;

/** A finished match, as the admin API lists it. */
export type FinishedResult = Match;

/** How to start a server. What is left out has the default of `parlor serve`. */
export interface ServerOptions extends Partial<Config> {
  /** Games to host besides the built-in ones, or in place of one with the same id. */
  readonly games?: readonly Game[];
  /** Says which of the program's own users a token belongs to. With it, nobody else may play. */
  readonly authenticate?: Authenticate;
  /** Gets each finished match after its commit, at least once: until it returns without throwing. */
  readonly onResult?: (match: FinishedResult) => unknown;
}

/** A running server. */
export interface Server {
  /** The ports that it listens on. */
  readonly ports: Ports;
  /** Whether its HTTP ports speak HTTPS. */
  readonly secure: boolean;
  /** The secret that the admin port asks for. Null when that port is off. */
  readonly adminToken: string | null;
  /** The fingerprint of its SSH host key. Null when that port is off. */
  readonly sshFingerprint: string | null;
  /** How many rooms it brought back from the store. */
  readonly recoveredRooms: number;
  /** Resolves if an actor that the server cannot do without keeps failing. It should then be stopped. */
  readonly failure: Promise<Error>;
  /** Reads the certificate and its key again. If they are unfit, it rejects and the old ones stay. */
  reloadCertificate(): Promise<void>;
  /** Calls the admin API in process. `path` is what follows `/api/v1/`. */
  admin<Answer = unknown>(method: string, path: string, body?: unknown): Promise<Answer>;
  /** Saves, says goodbye to the clients, and closes. Calling it again gives the same promise. */
  stop(): Promise<void>;
}

/** What tests put in place of the real thing. */
export interface Substitutes {
  readonly store?: Store;
  readonly clock?: Clock;
}

/** A mistake in the options, such as a port that is taken, is a `UserError`. */
export async function startServer(options: ServerOptions = {}): Promise<Server> {
  logUntilConfigured();
  return (await assembleServer(options)).server;
}

export async function assembleServer(
  { games = [], authenticate: ownUsers, onResult: ownResults, ...given }: ServerOptions,
  substitutes: Substitutes = {},
): Promise<{ readonly server: Server; readonly core: Core }> {
  const config = resolveConfig(given);
  const tls = await loadTls(config);

  // Whatever has been opened is closed in reverse order: at a stop, or if a later step fails.
  await using opened = new AsyncDisposableStack();
  let hosted: readonly Game[] = [];
  const addsGames = games.length + config.game.length > 0;
  if (addsGames) opened.use(containStrays(() => hosted));
  const witness = new CallWitness();
  hosted = await gamesOf(games, config, witness);
  const languageModules = await loadLanguages(config.language, hosted);
  const catalog = new Catalog(hosted);
  const clock = substitutes.clock ?? opened.use(await FairClock.open());
  const own = { authenticate: ownUsers, onResult: ownResults };
  const { authenticate, onResult } = await appOf(own, config, clock, opened);
  // Opening the store upgrades it for good, so whatever can refuse the start comes first.
  checkAdminToken(config);
  const listeners = new Listeners(config, catalog, tls, languageModules);
  listeners.probe();
  const cluster = await joinCluster(config, clock);
  const store = cluster?.store ?? substitutes.store ?? await openSqliteStore(config.data, config);
  opened.defer(() => (cluster ?? store).close());
  if (addsGames && !substitutes.store) opened.use(witness.open(config.data));
  // A restart may be what has mended the app's address, secret or handler.
  if (onResult) await store.keepResults().then(() => store.retryResults());
  const hasher = opened.use(new ScryptHasher());
  opened.defer(() => listeners.close());
  const { promise: failure, resolve: fail } = Promise.withResolvers<Error>();
  const core = new Core({
    onEscalation: (_, error) => fail(error as Error),
    catalog,
    store,
    hasher,
    nextDraws: opened.use(pairer()).nextDraws,
    authenticate,
    onResult: onResult &&
      (async (match) => onResult((await import("../admin/results.ts")).matchOf(match))),
    node: cluster?.node,
    clock: cluster?.clock ?? clock,
    cpuMs,
    rateLimit: config.rateLimit,
    maxPerAddress: config.maxPerAddress,
    maxConnections: config.maxConnections,
    localAddresses: config.noLocalPlayers ? Deno.networkInterfaces().map((i) => i.address) : null,
    limits: limitsOf(config),
    title: config.title,
    accountsOnly: config.access === "accounts",
    appSessionMs: config.appSessionMinutes * 60_000,
    holdMs: config.holdSeconds * 1000,
    botAfterMs: config.botAfter * 1000,
    retentionMs: config.retentionDays * DAY_MS,
  });
  opened.defer(() => core.stop());
  spawnMonitor(core);

  if (cluster) opened.defer(() => cluster.leave());
  else core.openLobby();
  const recoveredRooms = await (cluster ? cluster.start(core) : core.recover());
  const adminToken = config.adminPort === "off"
    ? null
    : await sharedAdminToken(config, cluster?.store.adminToken);
  const ports = await listeners.open(core, adminToken);
  core.recoverRest();

  const running = opened.move();
  let stopping: Promise<void> | undefined;
  /** Reloads take turns, and a stop waits for them. It never rejects. */
  let reloaded = Promise.resolve();
  const stop = (): Promise<void> => stopping ??= reloaded.then(() => running.disposeAsync());
  function reloadCertificate(): Promise<void> {
    const reload = reloaded.then(async () => {
      const renewed = await loadTls(config);
      if (renewed && !stopping) await listeners.renew(renewed);
    });
    reloaded = reload.catch(() => {});
    return reload;
  }
  let inProcess: Promise<AdminCall> | undefined;
  async function admin<Answer>(...call: Parameters<AdminCall>): Promise<Answer> {
    if (stopping) throw new Error("The server has stopped");
    inProcess ??= import("../admin/in_process.ts").then((api) => api.adminInProcess(core));
    return await (await inProcess)(...call) as Answer;
  }
  return {
    core,
    server: {
      ports,
      secure: tls !== undefined,
      adminToken,
      sshFingerprint: listeners.sshFingerprint,
      recoveredRooms,
      failure,
      reloadCertificate,
      admin,
      stop,
    },
  };
}

/** Null for a server of one node, which loads neither client library. */
async function joinCluster(
  { database, nats, leaseSeconds }: Config,
  clock: Clock,
): Promise<Cluster | null> {
  if (database === undefined && nats === undefined) return null;
  if (database === undefined || nats === undefined) {
    const [given, missing] = nats === undefined ? ["database", "nats"] : ["nats", "database"];
    throw new UserError(`--${given} needs --${missing} too: a cluster uses PostgreSQL and NATS.`);
  }
  const { Cluster } = await import("../cluster/mod.ts");
  return await Cluster.join({ database, nats, leaseMs: leaseSeconds * 1000, clock });
}

async function gamesOf(
  added: readonly Game[],
  config: Config,
  witness: CallWitness,
): Promise<Game[]> {
  const builtIn = chosenBuiltIn(config).map((game) =>
    added.find(({ id }) => id === game.id) ?? game
  );
  const hosted = [...new Set([...builtIn, ...added])];
  const guard = (game: Game, source?: string): Game =>
    BUILT_IN_GAMES.includes(game) ? game : guarded(game, config, source, witness);
  const all = [
    ...hosted.map((game) => guard(game)),
    ...await loadGames(config.game, hosted, guard),
  ];
  if (all.length > 0) return all;
  throw new UserError("With --built-in none there is no game to play. Add one with --game.");
}

/** In the order that they were asked for. */
function chosenBuiltIn({ builtIn }: Config): readonly Game[] {
  const ids = builtIn?.flatMap((list) => list.split(",")).map((id) => id.trim());
  if (!ids) return BUILT_IN_GAMES;
  return ids.join() === "none" ? [] : ids.map((id) => {
    const game = BUILT_IN_GAMES.find((game) => game.id === id);
    if (game) return game;
    const known = BUILT_IN_GAMES.map((game) => game.id).join(", ");
    throw new UserError(`--built-in takes none, or some of ${known}, and not "${id}".`);
  });
}
