import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Page } from "../../../protocol/records.ts";
import { tournamentTranslator } from "../../../protocol/tournament_wording.ts";
import type { TournamentListing } from "../../../protocol/tournaments.ts";
import { Button } from "../../ui/button.tsx";
import { Action, type Fields } from "../action.tsx";
import { request, url } from "../api.ts";
import { useGameFields } from "../game_fields.tsx";
import { Choice } from "../parts.tsx";
import { linkTo } from "../route.ts";

const FORMATS = ["round_robin", "swiss", "knockout", "heats"];
const LEVELS = ["easy", "normal", "hard"];

export function NewTournament(): VNode | null {
  const [unlisted, setUnlisted] = useState("");
  const [format, setFormat] = useState(FORMATS[0]);
  const names = useRef<HTMLTextAreaElement>(null);
  const fields = useGameFields(format === "heats" ? [] : ["seats"]);
  if (!fields) return null;
  const { game, choices, options, optionsIn } = fields;

  async function make(field: Fields): Promise<string> {
    const players = field("players").split("\n").map((name) => name.trim()).filter(Boolean);
    const { name } = await request<TournamentListing>("POST", url(["tournaments"]), {
      ...{ name: field("name"), game, format, options: optionsIn(field) },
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
      ({ items }) => {
        setUnlisted(items.length === 0 ? "There is no account yet." : "");
        if (items.length > 0) names.current!.value = items.map(({ name }) => name).join("\n");
      },
      (error) => setUnlisted(error.message),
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
        {choices}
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
        <Button look="small" onClick={listAccounts}>List every account</Button>
        {LEVELS.map((level) => (
          <label key={level} class="field inline">
            <input type="checkbox" name={`bot.${level}`} />
            {level} bot
          </label>
        ))}
      </div>
      {unlisted && <p class="banner warn" role="status">{unlisted}</p>}
      {options}
    </Action>
  );
}
