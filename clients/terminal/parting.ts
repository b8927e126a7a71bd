import type { Client } from "../sdk/mod.ts";

/** Whether `quit` would cost the player something: a seat, another window, or a guest's history. */
export async function hasMuchToLose(client: Client): Promise<boolean> {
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
