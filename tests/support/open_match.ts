import type { JsonClient } from "./json_client.ts";

/** Each player of a duel makes one move, which a match needs to be rated. */
export async function moveOnceEach(players: JsonClient[]) {
  for (const _ of players) {
    for (const player of players) {
      const { legal } = (await player.ok("look")).state;
      if (legal.length === 0) continue;
      await player.ok("act", { action: legal[0] });
      break;
    }
  }
}
