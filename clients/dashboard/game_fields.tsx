import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Fields, SelectField } from "../ui/form.tsx";
import { OptionFields, optionValues } from "../ui/option_field.tsx";
import { useLive } from "./live.ts";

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
        <SelectField
          label="Game"
          value={game}
          onChoose={(id) => choose({ id, preset: "" })}
          choices={games.map(({ game, name }) => [game, name])}
        />
        <SelectField
          label="Preset"
          value={preset}
          onChoose={(preset) => choose({ id: game, preset })}
          choices={[["", "standard"], ...Object.keys(presets)]}
        />
      </>
    ),
    options: <OptionFields key={game} options={asked} preset={presets[preset]} />,
    optionsIn: (field) => optionValues(asked, field),
  };
}
