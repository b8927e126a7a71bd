import assert from "node:assert/strict";

export async function run(program: string, args: string[], options: Deno.CommandOptions) {
  const { code, stdout, stderr } = await new Deno.Command(program, { args, ...options }).output();
  return { code, text: new TextDecoder().decode(stdout), errors: new TextDecoder().decode(stderr) };
}

/** Runs a program that must exit with 0, and gives what it printed. */
export async function succeed(program: string, args: string[], options: Deno.CommandOptions) {
  const { code, text, errors } = await run(program, args, options);
  assert.equal(code, 0, `${program} ${args.join(" ")}: ${text}${errors}`);
  return text;
}
