/** Uses what this release added, as it typed it. It is checked, never run, and never edited. */
import * as parlor from "parlor";
import { type BoardProps, type GameBoard, useCountdown } from "parlor/board";
import type { Invitation, MissedResult, SeatListing, Whisper } from "../../../clients/sdk/mod.ts";

export async function embed(): Promise<void> {
  const authenticate: parlor.Authenticate = (token, { address }) =>
    token === address ? { id: 7, name: "Ana" } : null;
  const onResult = (result: parlor.FinishedResult) => result.players.map(({ name }) => name);
  await (await parlor.startServer({ authenticate, onResult, maxRooms: 10 })).stop();
}

export async function meet(): Promise<SeatListing[]> {
  const client = new parlor.Client("ws://127.0.0.1:8000/ws", { share: true });
  await client.request("login", { name: "Ana", password: "correct horse" });
  client.on("whisper", ({ from, text }: Whisper) => client.request("tell", { name: from, text }));
  client.on("invitation", ({ room }: Invitation) => client.request("decline", { room }));
  client.on("result", ({ names, seat, result }: MissedResult) => names[seat] + result.reason);
  client.on("identity", ({ name, token, registered }) => registered ? name : token);
  client.on("shown", (state) => state?.banksMs?.[state.turn ?? 0]);
  await client.request("challenge", { name: "Bruno", game: "dara", slow: true, rated: false });
  const { lines } = await client.request("recent_chat");
  await client.request("block", { name: lines[0].from });
  await client.request("park");
  await client.request("enroll", { tournament: "cup" });
  return (await client.request("seats")).items;
}

type View = { msLeft: number };
export const board: GameBoard<View, unknown, unknown> = {
  Board: ({ view, running }: BoardProps<View, unknown, unknown>) =>
    String(useCountdown(view.msLeft, running)),
};

export function waiting(context: parlor.Context<"again">): void {
  function* task(): parlor.Task {
    yield Promise.resolve();
    context.nextTurn("again");
  }
  context.start(task());
}
