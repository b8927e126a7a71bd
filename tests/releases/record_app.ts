/**
 * Pins what a release stored as part of an app:
 * `deno run --lock=deno.lock -A tests/releases/record_app.ts <its checkout> <its commit>`.
 */
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { concede, signedIn } from "../support/app.ts";
import { JsonClient } from "../support/json_client.ts";
import { scratchFolder } from "../support/live.ts";

const [checkout, commit] = Deno.args;
const { startServer } = await import(join(checkout, "server/node/start.ts"));
using data = scratchFolder();
const server = await startServer({
  data: data.path,
  ...{ port: "off", jsonPort: 0, webPort: "off", adminPort: "off" },
  authenticate: (token: string) => ({ id: token.split(":")[0], name: token.split(":")[1] }),
  onResult: () => Promise.reject(new Error("The app is down")),
});
const connect = () => JsonClient.connect(server.ports.json);
const enter = (token: string) => signedIn({ connect }, token);

const [alex, bo] = [await enter("1:Alex"), await enter("2:Bo")];
await concede(alex, bo);
await alex.ok("create", { game: "tictactoe", room: "slow", slow: true });
await bo.ok("join", { room: "slow" });
for (const token of ["3:Mallory", "4:Loud", "5:Idle", "6:Sam", "8:Troll"]) await enter(token);
for (const name of ["MALLORY", "Troll"]) await server.admin("POST", "bans", { name });
for (const name of ["Loud", "Sam"]) await server.admin("POST", `players/${name}/mute`, {});
// A namesake took the name from its holder, even one who was then refused.
await enter("7:Sam");
await (await connect()).refused("banned", "authenticate", { token: "9:Troll" });
await server.stop();

const stored = gzipSync(Deno.readFileSync(join(data.path, "parlor.db")));
Deno.writeFileSync(join(import.meta.dirname!, commit, "app.db.gz"), stored, { createNew: true });
