import assert from "node:assert/strict";

Deno.test("Deno still keeps a cipher that nothing refers to, unless it was finished", async () => {
  const script = `
    import { createCipheriv } from "node:crypto";
    createCipheriv("aes-128-ctr", new Uint8Array(16), new Uint8Array(16));
    gc();
    await new Promise((resolve) => setTimeout(resolve));
    console.log(Object.values(Deno[Deno.internal].core.resources()).join());`;
  const args = ["eval", "--no-config", "--v8-flags=--expose-gc", script];
  const { stdout } = await new Deno.Command(Deno.execPath(), { args }).output();
  assert.match(new TextDecoder().decode(stdout), /cryptoCipher/);
});
