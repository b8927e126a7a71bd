/** Languages from folders outside Parlor, which are laid out as those of `languages/` are. */
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { getLogger } from "@logtape/logtape";
import { z } from "zod";
import type { Game } from "../../games/contract/game.ts";
import { addPhrases, type Phrases, type Strings } from "../../games/contract/strings.ts";
import { LANGUAGE_INFO, LANGUAGES } from "../../languages/all/mod.ts";
import { SHARED_STRINGS } from "../../protocol/strings.ts";
import { TEXT_STRINGS } from "../transports/text/strings.ts";
import { isTakenBy } from "./is_taken_by.ts";
import { describe } from "./load_games.ts";
import { UserError } from "./user_error.ts";

const log = getLogger(["parlor", "languages"]);

const GATHERED = new URL("../../languages/all/", import.meta.url);
const OWN: readonly string[] = [...LANGUAGES];
const TABLES = ["shared.ts", "text.ts", "page.ts", "sdk.ts", "terminal_client.ts"];

const EXPORT = "expected export default { ... }";
const isTag = isTakenBy((tag) => new Intl.Locale(tag));
const info = z.object({
  name: z.string("expected the language's own name").min(1),
  tag: z.string("expected a tag such as fr-CA").refine(isTag, "expected a tag such as fr-CA"),
}, EXPORT);
const phrases = z.record(z.string(), z.string("expected some text"), EXPORT);

/**
 * Adds them to this process. Gives what the page is to be built from in place of the modules of
 * `languages/all/`, by path.
 */
export async function loadLanguages(
  folders: readonly string[],
  games: readonly Game[],
): Promise<Record<string, string>> {
  if (folders.length === 0) return {};
  const spoken = new Map<string, Strings>([
    ["shared.ts", SHARED_STRINGS],
    ["text.ts", TEXT_STRINGS],
    ...games.map(({ id, strings }) => [`games/${id}.ts`, strings] as const),
  ]);
  // All are read first, so that a mistake leaves no language half added.
  const languages = await Array.fromAsync(folders, (folder) => readLanguage(folder, spoken));
  const modules: Record<string, string> = {};
  for (const { code, about, tables } of languages) {
    if (!LANGUAGES.includes(code)) LANGUAGES.push(code);
    LANGUAGE_INFO[code] = about;
    for (const { file, given, gathered } of tables) {
      if (spoken.has(file)) addPhrases(spoken.get(file)!, code, given);
      if (!gathered) continue;
      gathered[code] = given;
      modules[pathOf(file)] = `export default ${JSON.stringify(gathered)};`;
    }
  }
  modules[pathOf("mod.ts")] = `export const LANGUAGES = ${JSON.stringify(LANGUAGES)};
export const LANGUAGE_INFO = ${JSON.stringify(LANGUAGE_INFO)};`;
  return modules;
}

interface Table {
  readonly file: string;
  readonly given: Phrases;
  /** The table's translations by language, unless it is an added game's. */
  readonly gathered?: Record<string, Phrases>;
}

async function readLanguage(
  folder: string,
  spoken: ReadonlyMap<string, Strings>,
): Promise<{ code: string; about: z.infer<typeof info>; tables: Table[] }> {
  const fault = (why: string): UserError =>
    new UserError(`Cannot load the language in ${folder}: ${why}`);
  async function read<Value>(file: string, schema: z.ZodType<Value>): Promise<Value> {
    const url = pathToFileURL(resolve(folder, file)).href;
    const module = await import(url).catch((error) => {
      throw fault(`${file}: ${describe(error, url)}`);
    });
    const { data, error } = schema.safeParse(module.default);
    if (!error) return data;
    const [{ path, message }] = error.issues;
    throw fault(`${[file, ...path].join(": ")}: ${message}.`);
  }

  const code = basename(resolve(folder));
  if (!existsSync(folder) || !statSync(folder).isDirectory()) {
    throw fault("there is no such folder.");
  }
  if (!/^[a-z]{2,3}$/.test(code)) {
    throw fault("name the folder by its language's code, such as fr.");
  }
  if (OWN.includes(code)) throw fault(`Parlor has ${code} already.`);
  if (!existsSync(join(folder, "language.ts"))) {
    throw fault('it has no language.ts, with export default { name: "Français", tag: "fr" }.');
  }
  const about = await read("language.ts", info);
  const tables: Table[] = [];
  for (const path of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const file = path.replaceAll("\\", "/");
    if (!file.endsWith(".ts") || file === "language.ts" || /(^|\/)\./.test(file)) continue;
    if (!TABLES.includes(file) && !file.startsWith("games/")) {
      throw fault(`${file} is none of ${TABLES.join(", ")} and games/<id>.ts.`);
    }
    const gathered: Table["gathered"] = existsSync(pathOf(file))
      ? (await import(new URL(file, GATHERED).href)).default
      : undefined;
    // The clients' English is not the server's to import, and any of Parlor's own has its placeholders.
    const model = spoken.get(file)?.en ?? gathered?.[OWN[1]] ?? {};
    const given = await read(file, phrases);
    const strangers = Object.keys(given).filter((key) => !Object.hasOwn(model, key));
    // A later Parlor may drop a string, and must still start.
    if (strangers.length > 0) {
      log.warn("{folder}: nothing uses {keys} of {file}", {
        folder,
        file,
        keys: strangers.join(", "),
      });
    }
    for (const [key, text] of Object.entries(given).filter(([key]) => !strangers.includes(key))) {
      const odd = text.match(/\{\w+\}/g)?.find((slot) => !model[key].includes(slot));
      if (odd) throw fault(`${file}: "${key}" has ${odd}, which the English has not.`);
    }
    tables.push({ file, given, gathered });
  }
  return { code, about, tables };
}

function pathOf(file: string): string {
  return fileURLToPath(new URL(file, GATHERED));
}
