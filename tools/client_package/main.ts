/** `deno task pack:client <folder>`: writes the tarball of `parlor-client` there. It needs npm. */
import { dirname, join, resolve } from "node:path";
import { userPath } from "../../cli/user_path.ts";
import { clientFiles } from "./files.ts";

if (Deno.args.length !== 1) {
  console.error("Usage: deno task pack:client <folder>");
  Deno.exit(1);
}
const destination = resolve(userPath(Deno.args[0]));
await Deno.mkdir(destination, { recursive: true });

const staging = await Deno.makeTempDir({ prefix: "parlor-client-" });
try {
  for (const [path, text] of clientFiles()) {
    await Deno.mkdir(dirname(join(staging, path)), { recursive: true });
    await Deno.writeTextFile(join(staging, path), text);
  }
  const { code, stdout } = await new Deno.Command("npm", {
    args: ["pack", "--loglevel=error", "--pack-destination", destination],
    cwd: staging,
    stderr: "inherit",
  }).output();
  if (code === 0) console.log(join(destination, new TextDecoder().decode(stdout).trim()));
  Deno.exitCode = code;
} finally {
  await Deno.remove(staging, { recursive: true });
}
