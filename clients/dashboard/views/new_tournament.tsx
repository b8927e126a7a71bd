import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Page } from "../../../protocol/records.ts";
import { tournamentTranslator } from "../../../protocol/tournament_wording.ts";
import type { TournamentListing } from "../../../protocol/tournaments.ts";
import { OptionField, optionValue } from "../../ui/option_field.tsx";
import { Action, type Fields } from "../action.tsx";
import { request, url } from "../api.ts";
import { useLive } from "../live.ts";
import { Choice } from "../parts.tsx";
import { linkTo } from "../route.ts";

const FORMATS = ["round_robin", "swiss", "knockout", "heats"];
const LEVELS = ["easy", "normal", "hard"];

export function NewTournament(): VNode | null {
  const { games, done } = useLive();
  const [{ id, preset }, choose] = useState({ id: "", preset: "" });
  const [format, setFormat] = useState(FORMATS[0]);
  const names = useRef<HTMLTextAreaElement>(null);
  const info = games.find(({ game }) => game === id) ?? games.at(0);
  if (!info) return null;
  const { game, presets } = info;
  const options = info.options.filter(({ name }) => name !== "seats" || format === "heats");

  async function make(field: Fields): Promise<string> {
    const players = field("players").split("\n").map((name) => name.trim()).filter(Boolean);
    const values = options.map((
      { name, schema },
    ) => [name, optionValue(schema, field(`option.${name}`))]);
    const { name } = await request<TournamentListing>("POST", url(["tournaments"]), {
      ...{ name: field("name"), game, format, options: Object.fromEntries(values) },
      players: players.length > 0 ? players : undefined,
      bots: LEVELS.filter((level) => field(`bot.${level}`)),
      gamesPerPair: Number(field("gamesPerPair")) || undefined,
      rounds: Number(field("rounds")) || undefined,
      noShowMs: Number(field("noShow")) * 1000,
    });
    location.hash = linkTo("tournaments", name);
    return "Players can now enrol.";
  }

  function listAccounts(): void {
    request<Page<{ name: string }>>("GET", url(["accounts"], { limit: 1000 })).then(
      ({ items }) => names.current!.value = items.map(({ name }) => name).join("\n"),
      (error) => done(error.message),
    );
  }

  return (
    <Action
      label="New tournament"
      title="New tournament"
      confirm="Make it"
      look="primary"
      run={make}
    >
      <div class="pair">
        <label class="field">
          Name<input name="name" required autofocus autocomplete="off" />
        </label>
        <label class="field">
          Format
          <Choice
            label="Format"
            value={format}
            onChange={setFormat}
            choices={FORMATS.map((one) => [one, tournamentTranslator("en")(one)])}
          />
        </label>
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
        {format !== "heats" && (
          <label class="field">
            Games per pair<input
              name="gamesPerPair"
              type="number"
              min={1}
              max={100}
              placeholder="1"
            />
          </label>
        )}
        {(format === "swiss" || format === "heats") && (
          <label class="field">
            Rounds<input name="rounds" type="number" min={1} max={100} placeholder="Automatic" />
          </label>
        )}
        <label class="field">
          Seconds until a forfeit
          <input name="noShow" type="number" min={1} max={86_400} required defaultValue="60" />
        </label>
      </div>
      <label class="field">
        Players, one to a line, best seed first
        <textarea name="players" ref={names} rows={4} placeholder="Left empty, anyone may enrol" />
      </label>
      <div class="row">
        <button type="button" class="button small" onClick={listAccounts}>
          List every account
        </button>
        {LEVELS.map((level) => (
          <label key={level} class="field inline">
            <input type="checkbox" name={`bot.${level}`} />
            {level} bot
          </label>
        ))}
      </div>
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
