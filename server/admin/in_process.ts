/** The admin API for a program that Parlor is part of, with no port in between. */
import { randomText } from "../../actors/random_text.ts";
import type { Core } from "../node/core.ts";
import { adminApp } from "./app.ts";
import { EventStreams } from "./event_stream.ts";
import { API } from "./routes/context.ts";

export type AdminCall = (method: string, path: string, body?: unknown) => Promise<unknown>;

/** A refusal is an error with the API's `code` and HTTP `status`. */
export function adminInProcess(core: Core): AdminCall {
  const token = randomText(32);
  const streams = new EventStreams(core.system.clock, core.metrics);
  const app = adminApp(core, { token, names: [], streams });
  return async (method, path, body) => {
    const request = new Request(`http://localhost${API}/${path.replace(/^\//, "")}`, {
      method,
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    const response = await app.fetch(request, { from: "in process", secure: false });
    const type = response.headers.get("Content-Type") ?? "";
    if (type.includes("event-stream")) return response.body;
    const answer = await (type.includes("json") ? response.json() : response.text());
    if (response.ok) return answer;
    const { code, message = `Answered ${response.status}` } = answer.error ?? {};
    throw Object.assign(new Error(message), { code, status: response.status });
  };
}
