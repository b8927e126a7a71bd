import type { VNode } from "preact";
import type { ListedRoom } from "../../../protocol/admin.ts";
import { Field, type Fields, InlineField } from "../../ui/form.tsx";
import { Action } from "../action.tsx";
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
      <Field
        label="Room name"
        name="room"
        autocomplete="off"
        autofocus
        placeholder="Made up if left empty"
      />
      <InlineField
        label="Private: only those who know its name can find it"
        type="checkbox"
        name="private"
      />
      {options}
    </Action>
  );
}
