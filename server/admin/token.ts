import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../node/config.ts";
import { isLoopback } from "../../actors/connection/gate.ts";
import { randomText } from "../../actors/random_text.ts";
import { UserError } from "../node/user_error.ts";

const FILE_NAME = "admin-token";
const TOKEN_LENGTH = 32;
/** The right token passes any throttle, so only its length keeps it from being guessed. */
const SHORTEST_ON_A_NETWORK = 16;
/** What an `Authorization` header carries unchanged. */
const FIT_FOR_A_HEADER = /^[!-~]{1,512}$/;

/** The operator's secret: the one that was given, or else the data folder's, made if need be. */
export function loadAdminToken(config: Config): string {
  const { adminToken, data } = config;
  const path = join(data, FILE_NAME);
  const token = adminToken ?? keptToken(data, path);
  const source = adminToken === undefined ? `The token in ${path}` : "--admin-token";
  if (!FIT_FOR_A_HEADER.test(token)) {
    throw new UserError(
      `${source} must be 1 to 512 ASCII letters, digits or signs, with no spaces.`,
    );
  }
  if (token.length >= SHORTEST_ON_A_NETWORK || isLocal(config)) return token;
  throw new UserError(
    `${source} must have at least ${SHORTEST_ON_A_NETWORK} characters, since other machines can ` +
      "reach the admin port and could guess it. Without one, Parlor makes its own.",
  );
}

/** Refuses a token that is unfit, and makes none. */
export function checkAdminToken(config: Config): void {
  const isThere = config.adminToken !== undefined || existsSync(join(config.data, FILE_NAME));
  if (isThere && config.adminPort !== "off") loadAdminToken(config);
}

/** A public name or a trusted proxy shows that even a port on loopback is reached from outside. */
function isLocal({ adminHost: host, adminName, trustProxy }: Config): boolean {
  const loopback = isLoopback(host) || host === "localhost";
  return loopback && adminName.length === 0 && trustProxy.length === 0;
}

/** Unless one was given, the nodes of a cluster all use the first node's, and each keeps a copy. */
export async function sharedAdminToken(
  config: Config,
  share?: (proposed: string) => Promise<string>,
): Promise<string> {
  const own = loadAdminToken(config);
  const token = config.adminToken ?? await share?.(own) ?? own;
  if (token !== own) Deno.writeTextFileSync(join(config.data, FILE_NAME), `${token}\n`);
  // Another node's token must be fit for this one too.
  return loadAdminToken(config);
}

function keptToken(folder: string, path: string): string {
  try {
    Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
    Deno.writeTextFileSync(path, "", { append: true, mode: 0o600 });
    const kept = Deno.readTextFileSync(path).trim();
    if (kept !== "") return kept;
    const token = randomText(TOKEN_LENGTH);
    Deno.writeTextFileSync(path, `${token}\n`, { mode: 0o600 });
    return token;
  } catch (cause) {
    const why = (cause as Error).message;
    throw new UserError(`Cannot keep the admin token in ${path} (${why}). Give --admin-token.`);
  }
}
