import assert from "node:assert/strict";
import { z } from "zod";
import { BUILT_IN_GAMES } from "../../games/built_in.ts";
import { generateDocs } from "../../tools/docs/generate.ts";
import { filesIn, read } from "../support/files.ts";

Deno.test("the generated docs are what the code gives today", async () => {
  const files = await generateDocs();
  const stale = [...files].filter(([path, text]) => read(path) !== text).map(([path]) => path);
  assert.deepEqual(stale, [], `Run "deno task docs" to renew ${stale.join(", ")}`);
  assert.deepEqual(filesIn("docs/transcripts", /./).filter((path) => !files.has(path)), []);
});

/** Checks a value against one definition of the published file, not against its source. */
function fits(name: string, value: unknown) {
  const { $schema, $defs } = JSON.parse(read("docs/protocol.schema.json"));
  return z.fromJSONSchema({ $schema, $defs, $ref: `#/$defs/${name}` }).safeParse(value).success;
}

Deno.test("every line of every transcript fits the JSON Schema", () => {
  for (const { id: game } of BUILT_IN_GAMES) {
    const lines = [...read(`docs/transcripts/${game}.md`).matchAll(/^([<>]) (.*)/gm)];
    assert(lines.length > 15);
    let asked = "";
    for (const [line, direction, json] of lines) {
      const message = JSON.parse(json);
      if (direction === ">") asked = message.type;
      const answer = message.type === "ok" ? `ok.${asked}` : `push.${message.type}`;
      const parts = [
        [direction === ">" ? `request.${asked}` : answer, message],
        [`${game}.options`, message.options ?? message.state?.options],
        [`${game}.wish`, message.wish],
        [`${game}.action`, message.action],
        [`${game}.view`, message.view ?? message.state?.view],
        ...(message.events ?? []).map((event: unknown) => [`${game}.event`, event]),
      ];
      for (const [name, part] of parts) assert(!part || fits(name, part), `${name} in ${line}`);
    }
  }
});

Deno.test("the JSON Schema refuses a wrong message, and allows a new field", () => {
  assert(!fits("Request", { type: "hello" }));
  assert(!fits("ServerMessage", { type: "state", state: { room: "den" } }));
  assert(!fits("treasure.options", { size: 99 }));
  assert(fits("ServerMessage", { type: "notice", code: "new", message: "", extra: 1 }));
});
