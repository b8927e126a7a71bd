/** Commits one move at a time until the disk is full, restarts, makes room, and goes on. */
import { openSqliteStore } from "../../server/store/sqlite/mod.ts";
import { moves, opening } from "../server/store/records.ts";

const MOST_MOVES = 1_000_000;
const [folder] = Deno.args;
Deno.writeFileSync(`${folder}/other`, new Uint8Array(2 ** 20));
let store = await openSqliteStore(folder);
let seq = 0;
const stored = async () => (await store.openRoom("a"))!.entries.length;
async function play(upTo: number) {
  for (; seq < upTo; seq++) {
    await store.commit([moves("a", seq, seq + 1)]);
    if (seq % 16 === 0) await new Promise((resolve) => setImmediate(resolve));
  }
}

await store.commit([opening("a")]);
await play(MOST_MOVES).catch((error) => /disk is full/.test(error) || Promise.reject(error));
const full = seq;
await store.close();
store = await openSqliteStore(folder);
const afterRestart = await stored();
Deno.removeSync(`${folder}/other`);
await play(full + 1000);
console.log(JSON.stringify({ moves: full, afterRestart, withRoom: await stored() }));
await store.close();
