import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Match, RoomDetail } from "../../../protocol/admin.ts";
import type { SeatedPlayer } from "../../../protocol/records.ts";
import { namesBySeat } from "../../../protocol/room_copy.ts";
import { roomTitle } from "../../../protocol/tournament_wording.ts";
import { Board } from "../../ui/board.tsx";
import { Button } from "../../ui/button.tsx";
import { Action } from "../action.tsx";
import { request, url } from "../api.ts";
import { timeOfDay } from "../format.ts";
import { type List, useList, useRoom, useTail } from "../hooks.ts";
import { Facts, GameLabel, Names, Panel, Pending, Status, View } from "../parts.tsx";
import { Timeline } from "../timeline.tsx";
import { MatchTable, Outcome } from "./matches.tsx";
import { LAST_STEP, Playback } from "./replay.tsx";
import { Slowed } from "./rooms.tsx";

export function Room({ subject: name }: { readonly subject: string }): VNode {
  const [reveal, setReveal] = useState(false);
  const { room, closed, running } = useRoom(name, reveal);
  useEffect(() => setReveal(false), [room?.match]);
  const results = useList<Match>(["matches"], { room: name, limit: 5 });
  // A room may close within a moment of its match's end, before this page has seen that.
  const last = closed ? results.value?.items[0] : undefined;
  const about = room && (
    <>
      <GameLabel game={room.game} />
      {!closed && !room.suspended && <Status status={room.status} />}
      {!closed && room.suspended && <span class="badge warn">Suspended</span>}
      {room.paused && !room.suspended && (
        <span class="badge warn">Paused until its players are back</span>
      )}
      {!closed && room.slowed && <Slowed />}
      {room.private && <span class="badge">Private</span>}
      {room.revealed && <span class="badge danger">Hidden things are shown</span>}
    </>
  );
  const tools = room && !closed && <Controls room={room} reveal={reveal} setReveal={setReveal} />;
  return (
    <View title={room ? roomTitle(room, "en") : name} about={about} tools={tools}>
      {closed && (
        <p class="banner warn" role="status">
          {room ? "This room has closed." : "No room of this name is open."}
        </p>
      )}
      {!closed && room?.suspended && (
        <p class="banner warn" role="status">
          This room cannot run:{" "}
          {room.suspended}. Its match goes on once the rules are back. Closing the room ends it,
          unrated.
        </p>
      )}
      {!room && !closed && <Pending />}
      {last && (
        <>
          <p class="banner good">
            <Outcome {...last} />
          </p>
          <Playback key={last.match} id={last.match} from={LAST_STEP} />
        </>
      )}
      {room && !last && (
        <div class="columns aside">
          <div class="stack">
            <Felt room={room} running={running} />
            {room.places.length > 0 && <Timeline room={room} running={running} />}
          </div>
          <div class="stack">
            <Seats {...room} />
            <Chat {...room} />
            <Panel title="Options">
              <Facts
                facts={Object.entries(room.options).map((
                  [name, value],
                ) => [name, typeof value === "object" ? JSON.stringify(value) : String(value)])}
              />
            </Panel>
          </div>
        </div>
      )}
      <Results name={name} list={results} />
    </View>
  );
}

interface ControlsProps {
  readonly room: RoomDetail;
  readonly reveal: boolean;
  readonly setReveal: (reveal: boolean) => void;
}

function Controls({ room: { room, status, players }, reveal, setReveal }: ControlsProps): VNode {
  const start = (): Promise<string> =>
    request("POST", url(["rooms", room, "start"])).then(() => "The match has begun.");
  const close = (): Promise<string> =>
    request("DELETE", url(["rooms", room])).then(() => "The room is closed.");
  function show(): string {
    setReveal(true);
    return `Hidden things in ${room} are shown.`;
  }
  return (
    <>
      {status === "waiting" && (
        <Action label="Start" title="Start the match" look="primary" run={start}>
          <p>It begins with those who have sat down: {players.length} so far.</p>
        </Action>
      )}
      {reveal
        ? <Button onClick={() => setReveal(false)}>Hide again</Button>
        : status !== "waiting" && (
          <Action label="Reveal" title="Reveal hidden things" run={show}>
            <p>
              Whoever sees this screen will see what the players cannot. The audit list records it.
            </p>
          </Action>
        )}
      <Action label="Close room" title="Close room" look="danger" run={close}>
        <p>
          Everyone in <bdi>{room}</bdi> goes back to the lobby.
          {status === "playing" && " The running match ends as it stands, unrated."}
        </p>
      </Action>
    </>
  );
}

function Felt({ room, running }: { readonly room: RoomDetail; readonly running: boolean }): VNode {
  const { game, view, players, options, lines, result, seats } = room;
  if (view === null && room.status !== "waiting" || room.suspended) {
    return <p class="muted">The game cannot show its board.</p>;
  }
  if (view === null) {
    return (
      <div class="board invitation">
        <p class="muted">To sit down, type</p>
        <code>
          join <bdi>{room.room}</bdi>
        </code>
        <p class="muted">{players.length} of {seats.max} seats taken; a match needs {seats.min}.</p>
      </div>
    );
  }
  return (
    <>
      {result && (
        <p class="banner good">
          <Outcome {...{ game, players, result }} />
        </p>
      )}
      <Board
        key={room.match}
        {...{ game, view, options, lines, running }}
        names={namesBySeat(players)}
      />
    </>
  );
}

function marksOf({ bot, connected, ready, out, left }: SeatedPlayer): string[] {
  const marks = [
    bot && `${bot} bot`,
    left ? "left" : !connected && "away",
    ready && "ready",
    out && "out",
  ];
  return marks.filter((mark) => typeof mark === "string");
}

function Seats({ players, spectators }: RoomDetail): VNode {
  return (
    <Panel title="Players">
      {players.length === 0
        ? <p class="empty">Nobody has sat down.</p>
        : (
          <ol class="seats" tabIndex={0} aria-label="Seats">
            {players.map((player) => (
              <li key={player.seat} class="row">
                <span class="muted number">{player.seat + 1}</span>
                <bdi>{player.name}</bdi>
                {marksOf(player).map((mark) => <span key={mark} class="badge">{mark}</span>)}
              </li>
            ))}
          </ol>
        )}
      {spectators.length > 0 && (
        <p class="muted small">
          Watching: <Names names={spectators} />
        </p>
      )}
    </Panel>
  );
}

function Chat({ chat }: RoomDetail): VNode {
  const log = useTail<HTMLDivElement>();
  return (
    <Panel title="Chat">
      {chat.length === 0
        ? <p class="empty">Nobody has spoken.</p>
        : (
          <div ref={log} class="chat" role="log" aria-label="Chat lines" tabIndex={0}>
            {chat.map(({ from, text, date }, i) => (
              <p key={i} title={timeOfDay(date)}>
                <b>
                  <bdi>{from}</bdi>
                </b>{" "}
                <bdi>{text}</bdi>
              </p>
            ))}
          </div>
        )}
    </Panel>
  );
}

function Results(
  { name, list }: { readonly name: string; readonly list: List<Match> },
): VNode | null {
  if (!list.value?.items.length) return null;
  const path = ["rooms", name, "results"];
  const downloads = (
    <>
      <a class="button small" href={url(path, { format: "csv" })}>Download CSV</a>
      <a class="button small" href={url(path, { limit: 1000 })} download="results.json">
        Download JSON
      </a>
    </>
  );
  return (
    <Panel title="Results" tools={downloads}>
      <MatchTable list={list} empty="" />
    </Panel>
  );
}
