// deno-lint-ignore-file no-explicit-any
/** What a server remembers of the past, as its users read it. */
import assert from "node:assert/strict";
import type { JsonClient } from "../support/json_client.ts";

export const ADMIN_TOKEN = "the-operators-token";
export const PASSWORD = "correct horse";

export function adminOf(port: number) {
  return async (path: string, body?: object): Promise<any> => {
    const response = await fetch(`http://127.0.0.1:${port}/api/v1/${path}`, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${ADMIN_TOKEN}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
    assert.ok(response.ok, `${path} got ${response.status}`);
    return response.json();
  };
}

export async function recordsOf(
  server: { ports: Record<string, number>; player(name: string): Promise<JsonClient> },
) {
  const admin = adminOf(server.ports.admin);
  const records: Record<string, unknown> = {};
  for (const list of ["matches", "bans", "mutes", "audit"]) {
    records[list] = (await admin(list)).items;
  }
  const reader = await server.player("reader");
  const ask = async (type: string, fields: object) => {
    const { id: _, ...answer } = await reader.ok(type, fields);
    records[`${type} ${JSON.stringify(fields)}`] = answer;
  };
  for (const { match, game, players } of records.matches as any[]) {
    await ask("top", { game });
    for (const step of [1, 1000]) await ask("replay", { match, step });
    for (const { name } of players) {
      for (const type of ["profile", "history"]) await ask(type, { name });
    }
  }
  await reader.ok("quit");
  return records;
}
