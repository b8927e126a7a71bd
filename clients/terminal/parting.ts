import { ignoreRefusal } from "../refusal.ts";
import type { Client } from "../sdk/mod.ts";

const QUIT_MS = 1000;

/** Gives the name up, unless the player would lose by it. Then it returns the string that says so. */
export async function part(client: Client): Promise<"ui.held" | "ui.kept" | null> {
  const { state, identity, status } = client;
  if (!identity || status.type === "closed") return null;
  if (state?.status === "playing" && state.seat !== null) return "ui.held";
  if (status.type !== "online") return null;
  const timer = setTimeout(() => client.close(), QUIT_MS);
  try {
    // If the server does not say, the name is kept.
    if (await hasMuchToLose(client).catch(ignoreRefusal) ?? true) return "ui.kept";
    // Quitting frees the name at once. If it fails, the server does so later.
    await client.request("quit").catch(ignoreRefusal);
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** Whether `quit` would cost the player something: a seat, another window, or a guest's history. */
async function hasMuchToLose(client: Client): Promise<boolean> {
  const [seats, devices, history] = await Promise.all([
    client.request("seats"),
    client.request("devices"),
    client.identity!.registered ? null : client.request("history"),
  ]);
  return seats.items.some(({ status, room }) =>
    status === "playing" || room !== client.state?.room
  ) ||
    devices.items.some(({ current, connections }) => current && connections.length > 1) ||
    !!history?.items.length;
}
