import type { JsonClient } from "./json_client.ts";

export const mark = (row: number, col: number) => ({ type: "mark", row, col });

/** Plays a round of tic-tac-toe that `first` wins along the top. */
export async function winRound(first: JsonClient, second: JsonClient) {
  for (const col of [0, 1, 2]) {
    await first.act(mark(0, col));
    if (col < 2) await second.act(mark(1, col));
  }
}

/** A treasure map on which everyone starts at the door of the one room that matters. */
export const ONE_DOOR = { size: 2, treasures: 3, rooms: 1, stepMs: 0 };

export function codesOf(answers: { type: string; code?: string }[]) {
  const groups = Object.groupBy(answers, ({ type, code }) => code ?? type);
  return Object.fromEntries(Object.entries(groups).map(([code, all]) => [code, all!.length]));
}

/** Sends one request from every client in the same turn, and gathers the answers. */
export async function allAtOnce(
  clients: JsonClient[],
  request: (index: number) => { type: string; [field: string]: unknown },
) {
  const ids = clients.map((client, index) => client.send(request(index)));
  const answers = [];
  for (const [index, client] of clients.entries()) answers.push(await client.answer(ids[index]));
  return answers;
}
