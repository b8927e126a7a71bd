import assert from "node:assert/strict";
import { csv } from "../../../server/admin/downloads.ts";

Deno.test("no cell is a formula, wherever a spreadsheet splits the line", () => {
  const names = ["x;=1+1;", "x\t@a", 'x;"+1"', "x; -1", "=1", " =1", "＝1", "Ana-Bo; Cy"];
  assert.deepEqual(csv([...names.map((name) => [name]), [-5]]).split("\r\n"), [
    ...["x;'=1+1;", "x\t'@a", `"x;'""+1"""`, "x;' -1", "'=1", "' =1", "'＝1", "Ana-Bo; Cy"],
    ...["-5", ""],
  ]);
});
