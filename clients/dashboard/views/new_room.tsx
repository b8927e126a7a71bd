import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Room } from "../../../protocol/admin.ts";
import { OptionField, optionValue } from "../../ui/option_field.tsx";
import { Action, type Fields } from "../action.tsx";
import { request, url } from "../api.ts";
import { useLive } from "../live.ts";
import { Choice } from "../parts.tsx";
import { linkTo } from "../route.ts";

/** Opens a room with options for others to join. */
export function NewRoom(): VNode | null {
  const { games } = useLive();
  const [{ id, preset }, choose] = useState({ id: "", preset: "" });
  const info = games.find(({ game }) => game === id) ?? games.at(0);
  if (!info) return null;
  const { game, options, presets } = info;

  async function open(field: Fields): Promise<string> {
    const values = options.map((
      { name, schema },
    ) => [name, optionValue(schema, field(`option.${name}`))]);
    const { room } = await request<Room>("POST", url(["rooms"]), {
      game,
      room: field("room") || undefined,
      private: field("private") !== "",
      options: Object.fromEntries(values),
    });
    location.hash = linkTo("rooms", room);
    return "The room is open.";
  }

  return (
    <Action label="Open a room" title="Open a room" confirm="Open" look="primary" run={open}>
      <div class="pair">
        <label class="field">
          Game
          <Choice
            label="Game"
            value={game}
            onChange={(id) => choose({ id, preset: "" })}
            choices={games.map(({ game, name }) => [game, name])}
          />
        </label>
        <label class="field">
          Preset
          <Choice
            label="Preset"
            value={preset}
            onChange={(preset) => choose({ id: game, preset })}
            choices={[
              ["", "standard"],
              ...Object.keys(presets).map((name) => [name, name] as const),
            ]}
          />
        </label>
      </div>
      <label class="field">
        Room name
        <input name="room" autocomplete="off" autofocus placeholder="Made up if left empty" />
      </label>
      <label class="field inline">
        <input type="checkbox" name="private" />
        Private: only those who know its name can find it
      </label>
      <div key={game} class="options">
        {options.map((option) => (
          <OptionField
            key={option.name}
            option={option}
            initial={presets[preset]?.[option.name] ?? option.default}
          />
        ))}
      </div>
    </Action>
  );
}
