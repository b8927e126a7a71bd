import assert from "node:assert/strict";
import { adminServer } from "../server/admin/console.ts";
import { ROOT } from "../support/live.ts";
import { needs } from "../support/programs.ts";

const python = needs("python3");

python.test("the ten-line robot plays on a class's server, or prints its refusal", async () => {
  await using server = await adminServer({ access: "accounts", botAfter: 0, rateLimit: 0 });
  const page = Deno.readTextFileSync(`${ROOT}docs/teaching.md`);
  const source = /### In ten lines.*?```python\n(.*?)```/s.exec(page)![1];
  assert.equal(source.trim().split("\n").length, 10);
  async function run({ name, password }: { name: string; password: string }) {
    const program = source.replace('"localhost", 2324', `"127.0.0.1", ${server.ports.json}`)
      .replace("Ana", name).replace("PASSWORD", password);
    const command = new Deno.Command(python.path!, { args: ["-I", "-c", program] });
    const { code, stderr } = await command.output();
    return [code, new TextDecoder().decode(stderr)] as const;
  }
  const accounts = [];
  for (const name of ["Ana", "Bo"]) {
    accounts.push((await server.ok("POST", "accounts", { name })).items[0]);
  }
  assert.deepEqual(await Promise.all(accounts.map(run)), [[0, ""], [0, ""]]);
  assert.equal((await server.get("matches")).items.length, 1);

  const [code, said] = await run({ name: "Ana", password: "not her password" });
  assert.match(said, /password/);
  assert.equal(code, 1);
});
