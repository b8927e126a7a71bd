import { delimiter, join } from "node:path";

/** Where a program is, on the PATH or in one of `folders`. */
export function findProgram(name: string, folders: string[] = []): string | undefined {
  return [...(Deno.env.get("PATH") ?? "").split(delimiter), ...folders]
    .map((folder) => join(folder, name))
    .find((path) => {
      try {
        return Deno.statSync(path).isFile;
      } catch {
        return false;
      }
    });
}

/**
 * `Deno.test` for tests that need a program. Without it they are skipped, under a name that says
 * how to get it; in CI they fail instead.
 */
export function needs(program: string, aptPackage = program, folders: string[] = []) {
  const path = findProgram(program, folders);
  const hint = `needs ${program}: apt-get install ${aptPackage}`;
  function test(name: string, run: (context: Deno.TestContext) => void | Promise<void>) {
    if (path) return Deno.test(name, run);
    Deno.test({
      name: `${name} (${hint})`,
      ignore: !Deno.env.get("CI"),
      fn: () => Promise.reject(new Error(hint)),
    });
  }
  return { path, test };
}
