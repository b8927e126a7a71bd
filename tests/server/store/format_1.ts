import { Database } from "../../../server/store/sqlite/database.ts";
import { databasePath } from "../../../server/store/sqlite/folder.ts";
import { scratchFolder } from "./records.ts";

/** A data folder with the finished match `pastmatch` of ANN and BOB, and the open room `live`. */
export function folderOfFormat1(): { path: string } & Disposable {
  const folder = scratchFolder();
  using db = new Database(databasePath(folder.path));
  const script = Deno.readTextFileSync(new URL("format_1.sql", import.meta.url));
  db.transaction(() => db.exec(script));
  return folder;
}
