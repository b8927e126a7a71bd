import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { OptionField, optionValue } from "../ui/option_field.tsx";
import type { Fields } from "./action.tsx";
import { useLive } from "./live.ts";
import { Choice } from "./parts.tsx";

interface GameFields {
  readonly game: string;
  /** The choices of a game and of its preset. */
  readonly choices: VNode;
  /** A field for each of that game's options. */
  readonly options: VNode;
  readonly optionsIn: (field: Fields) => Record<string, unknown>;
}

/** The parts of a form that settle what is played. Null until the server has listed its games. */
export function useGameFields(unasked: readonly string[] = []): GameFields | null {
  const { games } = useLive();
  const [{ id, preset }, choose] = useState({ id: "", preset: "" });
  const info = games.find(({ game }) => game === id) ?? games.at(0);
  if (!info) return null;
  const { game, presets } = info;
  const asked = info.options.filter(({ name }) => !unasked.includes(name));
  return {
    game,
    choices: (
      <>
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
      </>
    ),
    options: (
      <div key={game} class="options">
        {asked.map((option) => (
          <OptionField
            key={option.name}
            option={option}
            initial={presets[preset]?.[option.name] ?? option.default}
          />
        ))}
      </div>
    ),
    optionsIn: (field) =>
      Object.fromEntries(
        asked.map(({ name, schema }) => [name, optionValue(schema, field(`option.${name}`))]),
      ),
  };
}
