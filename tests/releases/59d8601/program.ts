/** Uses what this release added, as it typed it. It is checked, never run, and never edited. */
import * as parlor from "parlor";

export async function embed(): Promise<void> {
  const onResult = (result: parlor.FinishedResult) => result.players.map(({ user }) => user);
  await (await parlor.startServer({ onResult, appSessionMinutes: 30 })).stop();
}

export async function party(turn: parlor.OnTurn): Promise<parlor.OnTurn> {
  const client = new parlor.Client("ws://127.0.0.1:8000/ws");
  const { room } = await client.request("create", { game: "werewolf", screen: true });
  const { seated, open } = await client.request("peek", { room });
  if (open) await client.request("join", { room, wait: true });
  await client.request("kick", { seat: seated.length - 1 });
  client.on("whisper", ({ item }) => item && client.request("read", { item }));
  return turn;
}
