/** Where a translation differs from the English, which stands beside the code that says it. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Phrases } from "../../games/contract/strings.ts";
import { languageFolders, ROOT, tableFiles } from "./index.ts";

const SOURCE_FOLDERS = ["actors", "clients", "games", "protocol", "server", "terminal"];

/** One line for each string that a language lacks, has in excess, or fills in differently. */
export function gapsOf(en: Phrases, translated: Phrases = {}): string[] {
  const slots = (text: string): string => [...new Set(text.match(/\{\w+\}/g))].sort().join();
  return Object.keys({ ...en, ...translated }).flatMap((key) => {
    if (!(key in translated)) return `lacks "${key}": ${JSON.stringify(en[key])}`;
    if (!(key in en)) return `has "${key}", which English has not`;
    return slots(en[key]) === slots(translated[key]) ? [] : `has other placeholders in "${key}"`;
  });
}

export async function allGaps(): Promise<string[]> {
  const sources = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
      .filter((file) => /\.tsx?$/.test(file)).map((file) => join(ROOT, folder, file))
  ).map((path) => ({ path, text: readFileSync(path, "utf8") }));
  const gaps: string[] = [];
  for (const file of tableFiles()) {
    const user = sources.find(({ text }) => text.includes(`/languages/all/${file}"`));
    const exported: Record<string, Phrases>[] = user
      ? Object.values(await import(pathToFileURL(user.path).href))
      : [];
    const strings = exported.find((value) => typeof value?.en === "object");
    if (!strings) {
      gaps.push(`${file}: no module exports this table with its English`);
      continue;
    }
    for (const code of languageFolders()) {
      for (const gap of gapsOf(strings.en, strings[code])) {
        gaps.push(`languages/${code}/${file} ${gap}`);
      }
    }
  }
  return gaps;
}
