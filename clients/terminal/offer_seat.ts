import { wrap } from "../../terminal/layout.ts";
import { describePreview } from "../../terminal/terms.ts";
import type { Shell } from "./screen.ts";

/** Shows a room's terms, since to sit down may start the clock. */
export async function offerSeat(shell: Shell, name: string): Promise<void> {
  const { client, ask } = shell;
  const room = await client.request("peek", { room: name });
  await shell.games.refresh();
  const { t } = shell.reader({ game: room.game, players: [] });
  const lines = describePreview(room, !!client.identity?.registered, t);
  ask({
    label: "ui.sit_down",
    help: (columns) => wrap(lines.join("\n"), columns),
    submit: () => client.request("join", { room: room.room, wait: true }),
  });
}
