import { join } from "node:path";
import { ROOT } from "./live.ts";

export const read = (path: string) => Deno.readTextFileSync(join(ROOT, path));

/** The paths, from the project's root, of the files in and below a folder that have this ending. */
export function filesIn(folder: string, ending: RegExp): string[] {
  return [...Deno.readDirSync(join(ROOT, folder))].flatMap(({ name, isDirectory }) => {
    const path = `${folder}/${name}`;
    return isDirectory ? filesIn(path, ending) : ending.test(name) ? [path] : [];
  });
}
