import type { VNode } from "preact";
import type { ListedRoom } from "../../../protocol/admin.ts";
import { Action, type Fields } from "../action.tsx";
import { request, url } from "../api.ts";
import { useGameFields } from "../game_fields.tsx";
import { linkTo } from "../route.ts";

/** Opens a room with options for others to join. */
export function NewRoom(): VNode | null {
  const fields = useGameFields();
  if (!fields) return null;
  const { game, choices, options, optionsIn } = fields;

  async function open(field: Fields): Promise<string> {
    const { room } = await request<ListedRoom>("POST", url(["rooms"]), {
      game,
      room: field("room") || undefined,
      private: field("private") !== "",
      options: optionsIn(field),
    });
    location.hash = linkTo("rooms", room);
    return "The room is open.";
  }

  return (
    <Action label="Open a room" title="Open a room" confirm="Open" look="primary" run={open}>
      <div class="pair">{choices}</div>
      <label class="field">
        Room name
        <input name="room" autocomplete="off" autofocus placeholder="Made up if left empty" />
      </label>
      <label class="field inline">
        <input type="checkbox" name="private" />
        Private: only those who know its name can find it
      </label>
      {options}
    </Action>
  );
}
