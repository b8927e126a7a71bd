import { join } from "node:path";
import type { Config } from "../node/config.ts";
import { randomText } from "../../actors/random_text.ts";
import { UserError } from "../node/user_error.ts";

const FILE_NAME = "admin-token";
const TOKEN_LENGTH = 32;
/** What an `Authorization` header carries unchanged. */
const FIT_FOR_A_HEADER = /^[!-~]{1,512}$/;

/** The operator's secret: the one that was given, or else the data folder's, made if need be. */
export function loadAdminToken({ adminToken, data }: Config): string {
  const path = join(data, FILE_NAME);
  const token = adminToken ?? keptToken(data, path);
  if (FIT_FOR_A_HEADER.test(token)) return token;
  const source = adminToken === undefined ? `The token in ${path}` : "--admin-token";
  throw new UserError(`${source} must be 1 to 512 ASCII letters, digits or signs, with no spaces.`);
}

/** Unless one was given, the nodes of a cluster all use the first node's, and each keeps a copy. */
export async function sharedAdminToken(
  config: Config,
  share: (proposed: string) => Promise<string>,
): Promise<string> {
  const own = loadAdminToken(config);
  const token = config.adminToken ?? await share(own);
  if (token !== own) Deno.writeTextFileSync(join(config.data, FILE_NAME), `${token}\n`);
  return token;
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
