import type { VNode } from "preact";
import { describeProgress, tournamentTranslator } from "../../../protocol/tournament_wording.ts";
import type { TournamentOverview, TournamentPairing } from "../../../protocol/tournaments.ts";
import { Field, type Fields, SelectField } from "../../ui/form.tsx";
import { Overview } from "../../ui/tournament/overview.tsx";
import { Action } from "../action.tsx";
import { request, url } from "../api.ts";
import { words } from "../format.ts";
import { useList, useResource } from "../hooks.ts";
import { Names, Panel, Pending, View } from "../parts.tsx";
import { Listing } from "../table.tsx";
import { linkTo } from "../route.ts";

export const LINKS = {
  room: (name: string) => linkTo("rooms", name),
  match: (id: string) => linkTo("matches", id),
};
const t = tournamentTranslator("en");

interface Props {
  readonly subject: string;
}

export function Tournament({ subject }: Props): VNode {
  const { value, problem } = useResource<TournamentOverview>(
    url(["tournaments", subject, "overview"]),
  );
  if (!value) {
    return (
      <View title={subject}>
        <Pending problem={problem} />
      </View>
    );
  }
  const { tournament } = value;
  const undecided = value.pairings.filter((one) => one.undecided).map(({ number }) => number);
  return (
    <View
      title={tournament.name}
      about={describeProgress(tournament, t)}
      tools={<Tools {...value} />}
    >
      {problem && <p class="banner danger" role="alert">{problem.message}</p>}
      {undecided.length > 0 && (
        <p class="banner danger" role="alert">
          The game could not finish match {undecided.join(", ")}. Choose Correct to set its points.
        </p>
      )}
      <Overview overview={value} links={LINKS} />
      {tournament.paired > 0 && <Pairings subject={subject} />}
    </View>
  );
}

function Tools(
  { tournament: { name, status, players: listed }, items }: TournamentOverview,
): VNode {
  const players = listed.filter((player) =>
    !items.some((row) => row.name === player && row.withdrawn)
  );
  const path = ["tournaments", name];
  async function start(): Promise<string> {
    await request("POST", url([...path, "start"]));
    return "The tournament has begun.";
  }
  async function withdraw(field: Fields): Promise<string> {
    await request("DELETE", url([...path, "players", field("player")]));
    return `${field("player")} is withdrawn.`;
  }
  async function remove(): Promise<string> {
    await request("DELETE", url(path));
    location.hash = linkTo("tournaments");
    return "The tournament is deleted.";
  }
  return (
    <>
      {status === "waiting" && (
        <Action label="Start" title="Start the tournament" look="primary" run={start}>
          <p>Nobody can be added afterwards. Those on the list can still enrol late.</p>
        </Action>
      )}
      <a class="button" href={linkTo("projector", name)}>Projector</a>
      {["standings", "matches"].map((sheet) => (
        <a
          key={sheet}
          class="button"
          href={url([...path, sheet], { format: "csv", locale: navigator.language })}
          download
        >
          {words(sheet)} CSV
        </a>
      ))}
      {status !== "over" && players.length > 0 && (
        <Action label="Withdraw" title="Withdraw a player" run={withdraw}>
          <SelectField label="Player" name="player" choices={players} />
          <p>They forfeit the matches that are paired and not yet called.</p>
        </Action>
      )}
      <Action label="Delete" title="Delete the tournament" look="danger" run={remove}>
        <p>Its standings are lost, and its running matches end. The replays stay.</p>
      </Action>
    </>
  );
}

function Pairings({ subject }: Props): VNode {
  const list = useList<TournamentPairing>(["tournaments", subject, "matches"]);
  return (
    <Panel title="Every match">
      <Listing list={list} label="Every match" looks={{ _Actions: "" }} empty="None is paired.">
        {(pairing) => {
          const { number, round, players, points, reason, status, match, room, corrected } =
            pairing;
          const href = match ? LINKS.match(match) : room && LINKS.room(room);
          const how = words(reason ?? status);
          return {
            key: number,
            "#No.": number,
            "#Round": round,
            "*Players": <Names names={players} />,
            Points: (
              <>
                {points?.join(" – ")} {corrected && <span class="badge warn">Corrected</span>}
              </>
            ),
            How: href ? <a href={href}>{how}</a> : how,
            _Actions: points && <Correct subject={subject} pairing={pairing} />,
          };
        }}
      </Listing>
    </Panel>
  );
}

function Correct(
  { subject, pairing: { number, players, points } }: Props & {
    readonly pairing: TournamentPairing;
  },
): VNode {
  async function correct(field: Fields): Promise<string> {
    const path = url(["tournaments", subject, "matches", number, "result"]);
    const { warnings } = await request<{ warnings: string[] }>("POST", path, {
      points: players.map((_, seat) => Number(field(`points.${seat}`))),
      reason: field("reason") || undefined,
    });
    return ["The result is corrected.", ...warnings].join(" ");
  }
  return (
    <Action label="Correct" title={`Correct match ${number}`} look="small" run={correct}>
      {players.map((name, seat) => (
        <Field
          key={name}
          label={<bdi>{name}</bdi>}
          name={`points.${seat}`}
          type="number"
          min={0}
          max={1}
          step={0.5}
          required
          defaultValue={String(points![seat])}
        />
      ))}
      <Field label="Reason, for the audit list" name="reason" maxLength={500} autocomplete="off" />
    </Action>
  );
}
