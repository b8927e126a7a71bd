import assert from "node:assert/strict";
import { banner } from "../../cli/banner.ts";
import { makeCertificate } from "../server/transports/tcp/certificate.ts";
import { liveServer, scratchFolder } from "../support/live.ts";
import { needs } from "../support/programs.ts";

needs("openssl").test("the banner's TLS line gets in, and only with that certificate", async () => {
  using folder = scratchFolder();
  const { tlsCert, tlsKey } = await makeCertificate(folder.path);
  await using server = await liveServer({ tlsCert, tlsKey, tlsPort: 0, webPort: "off" });
  const lineFor = (host: string) =>
    /openssl .*/.exec(banner({ host, adminHost: host, tlsCert } as never, server))![0];
  const line = lineFor("127.0.0.1");
  const run = () =>
    new Deno.Command("sh", { args: ["-c", `printf 'Ana\\nquit\\n' | ${line}`] }).output();
  assert.match(line, /-verify_ip 127.0.0.1/);
  assert.match(lineFor("::1"), /-verify_hostname parlor .* -connect \[::1\]:/);
  assert.match(new TextDecoder().decode((await run()).stdout), /Hello, Ana/);

  await makeCertificate(folder.path);
  const { success, stdout } = await run();
  assert.deepEqual([success, stdout.length], [false, 0]);
});
