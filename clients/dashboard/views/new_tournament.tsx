import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Page } from "../../../protocol/records.ts";
import { tournamentTranslator } from "../../../protocol/tournament_wording.ts";
import type { TournamentListing } from "../../../protocol/tournaments.ts";
import { Button } from "../../ui/button.tsx";
import { Field, type Fields, InlineField, SelectField } from "../../ui/form.tsx";
import { Action } from "../action.tsx";
import { request, url } from "../api.ts";
import { useGameFields } from "../game_fields.tsx";
import { linkTo } from "../route.ts";

const FORMATS = ["round_robin", "swiss", "knockout", "heats"];
const LEVELS = ["easy", "normal", "hard"];
const COUNT = { type: "number", min: 1, max: 100 } as const;

export function NewTournament(): VNode | null {
  const [unlisted, setUnlisted] = useState("");
  const [format, setFormat] = useState(FORMATS[0]);
  const names = useRef<HTMLTextAreaElement>(null);
  const fields = useGameFields(format === "heats" ? [] : ["seats"]);
  if (!fields) return null;
  const { game, choices, options, optionsIn } = fields;

  async function make(field: Fields): Promise<string> {
    const players = field("players").split("\n").map((name) => name.trim()).filter(Boolean);
    const { name, warnings } = await request<TournamentListing & { warnings: string[] }>(
      "POST",
      url(["tournaments"]),
      {
        name: field("name"),
        game,
        format,
        options: optionsIn(field),
        players: players.length > 0 ? players : undefined,
        bots: LEVELS.filter((level) => field(`bot.${level}`)),
        gamesPerPair: Number(field("gamesPerPair")) || undefined,
        rounds: Number(field("rounds")) || undefined,
        noShowMs: Number(field("noShow")) * 1000,
      },
    );
    location.hash = linkTo("tournaments", name);
    return ["Players can now enrol.", ...warnings].join(" ");
  }

  function listAccounts(): void {
    request<Page<{ name: string }>>("GET", url(["accounts"], { limit: 1000 })).then(
      ({ items }) => {
        setUnlisted(items.length === 0 ? "There is no account yet." : "");
        const sorted = items.map(({ name }) => name).sort(new Intl.Collator().compare);
        if (items.length > 0) names.current!.value = sorted.join("\n");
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
        <Field label="Name" name="name" required autofocus autocomplete="off" />
        <SelectField
          label="Format"
          value={format}
          onChoose={setFormat}
          choices={FORMATS.map((one) => [one, tournamentTranslator("en")(one)])}
        />
        {choices}
        {format !== "heats" && (
          <Field {...COUNT} label="Games per pair" name="gamesPerPair" placeholder="1" />
        )}
        {(format === "swiss" || format === "heats") && (
          <Field {...COUNT} label="Rounds" name="rounds" placeholder="Automatic" />
        )}
        <Field
          {...COUNT}
          label="Seconds until a forfeit"
          name="noShow"
          max={86_400}
          required
          defaultValue="60"
        />
      </div>
      <label class="field">
        Players, one to a line, best seed first
        <textarea name="players" ref={names} rows={4} placeholder="Left empty, anyone may enrol" />
      </label>
      <div class="row">
        <Button look="small" onClick={listAccounts}>List every account</Button>
        {LEVELS.map((level) => (
          <InlineField key={level} label={`${level} bot`} type="checkbox" name={`bot.${level}`} />
        ))}
      </div>
      {unlisted && <p class="banner warn" role="status">{unlisted}</p>}
      {options}
    </Action>
  );
}
