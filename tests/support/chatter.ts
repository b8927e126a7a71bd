import type { JsonClient } from "./json_client.ts";

const TEXT = "😀".repeat(500);

/**
 * Talks in a room until `enough`, which for a client that does not read takes some megabytes. Each
 * line waits for its commit, so several spectators share the work. They have gone at the end.
 */
export async function chatter(
  server: { player(name: string): Promise<JsonClient> },
  room: string,
  enough: () => boolean,
) {
  await Promise.all(Array.from({ length: 16 }, async (_, at) => {
    const client = await server.player(`Talker ${at}`);
    await client.ok("watch", { room });
    for (let line = 0; line < 2000 && !enough(); line++) {
      await client.ok("say", { text: TEXT });
      client.messages.length = 0;
    }
    await client.ok("quit");
    await client.until(() => client.closed);
  }));
}
