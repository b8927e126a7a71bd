import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { seatColor } from "../../games/kit/board/seats.tsx";
import type { PlaceEvent, RoomDetail } from "../../protocol/admin.ts";
import { namesBySeat } from "../../protocol/room_copy.ts";
import { placeNamer } from "../ui/board.tsx";
import { useBoard } from "../ui/board_loader.ts";
import { Select } from "../ui/form.tsx";
import { useTicks } from "../ui/hooks.ts";
import { playTime } from "./format.ts";
import { type Lane, lanesOf, type Stretch } from "./lanes.ts";
import { Panel } from "./parts.tsx";

const REDRAW_MS = 200;
const AXIS_MARKS = [0, 0.25, 0.5, 0.75, 1];
const EVENTS_TOLD = 6;
const SPANS = [["", "Whole match"], ["20000", "Last 20 seconds"], ["60000", "Last minute"], [
  "300000",
  "Last 5 minutes",
]] as const;

const TOLD: Record<PlaceEvent["what"], string> = {
  asked: "knocked at",
  queued: "joined the line at",
  granted: "was let into",
  refused: "was refused at",
  lapsed: "ran out of time in",
  released: "left",
};

type Timed = Pick<RoomDetail, "game" | "view" | "places" | "now"> & {
  readonly players: readonly { readonly seat: number; readonly name: string }[];
};

/** The stretch of match time that is drawn. */
interface Frame {
  readonly start: number;
  readonly spanMs: number;
  readonly now: number;
  readonly cursor?: number;
  readonly names: readonly string[];
}

/** Match time. The server tells it only with a change, so in between it is counted on here. */
function usePlayTime(room: Timed, running: boolean): number {
  const toldAt = useMemo(() => performance.now(), [room]);
  useTicks(running, REDRAW_MS);
  return room.now + (running ? performance.now() - toldAt : 0);
}

interface TimelineProps {
  readonly room: Timed;
  readonly running: boolean;
  /** Where a replay stands. */
  readonly cursor?: number;
  readonly tools?: ComponentChildren;
}

/** Who held each exclusive place, who waited for it and who was refused. */
export function Timeline({ room, running, cursor, tools }: TimelineProps): VNode {
  const [chosen, setSpan] = useState<string | null>(null);
  const span = chosen ?? (running ? SPANS[1][0] : "");
  const now = usePlayTime(room, running);
  const board = useBoard(room.game);
  const events = useMemo(() => {
    const nameOf = placeNamer(board, room.view, "en");
    return room.places.map((event) => ({ ...event, place: nameOf(event.place) }));
  }, [room, board]);
  const lanes = useMemo(() => lanesOf(events), [events]);
  const spanMs = Number(span) || Math.max(now, 1);
  const end = Math.max(cursor ?? now, spanMs);
  const frame = { start: end - spanMs, spanMs, now, cursor, names: namesBySeat(room.players) };
  return (
    <Panel
      title="Mutual exclusion"
      about="Each place is an actor. Its mailbox alone lets one player in at a time."
      tools={
        <>
          {tools}
          <Select aria-label="Time shown" value={span} onChoose={setSpan} choices={SPANS} />
        </>
      }
    >
      <div
        class="timeline"
        role="img"
        aria-label="Visits, waits and refusals at each place over time"
      >
        {lanes.map((lane) => <LaneRow key={lane.place} lane={lane} frame={frame} />)}
        <div class="timeline-axis">
          {AXIS_MARKS.map((share) => (
            <span key={share}>{playTime(frame.start + share * spanMs)}</span>
          ))}
        </div>
      </div>
      <div class="row small muted timeline-key" aria-hidden="true">
        <span>
          <i class="hold" /> inside
        </span>
        <span>
          <i class="wait" /> waiting in line
        </span>
        <span>
          <i class="refusal">1</i> refused, by seat
        </span>
      </div>
      <ol class="told small" aria-label="The latest events">
        {events.filter(({ at }) => at <= (cursor || now)).slice(-EVENTS_TOLD).reverse().map((
          { at, seat, what, place },
          i,
        ) => (
          <li key={i}>
            <time class="muted">{playTime(at)}</time> <bdi>{frame.names[seat]}</bdi> {TOLD[what]}
            {" "}
            {place}
          </li>
        ))}
      </ol>
    </Panel>
  );
}

function LaneRow({ lane, frame }: { readonly lane: Lane; readonly frame: Frame }): VNode {
  const { start, spanMs, now, cursor, names } = frame;
  const percent = (ms: number): string => `${100 * ms / spanMs}%`;
  const inSight = ({ to }: Stretch): boolean => to > start;
  const placed = ({ seat, from, to }: Stretch): Record<string, string> => ({
    left: percent(Math.max(from, start) - start),
    width: percent(Math.min(to, now) - Math.max(from, start)),
    "--seat": seatColor(seat),
  });
  const waits = lane.waits.filter(inSight);
  const refusals = lane.refusals.filter(({ at }) => at >= start && at <= start + spanMs);
  // A row for each seat, so that refusals of one instant all show.
  const refused = [...new Set(refusals.map(({ seat }) => seat))].sort((a, b) => a - b);
  return (
    <>
      <div class="lane-head">
        <b class="lane-name">{lane.place}</b>
        <small class="muted">{lane.holds.length} let in</small>
        <small class="muted">{lane.refusals.length} refused</small>
      </div>
      <div
        class="lane"
        style={{
          "--rows": Math.max(
            1,
            ...waits.map(({ row }) => row + 1),
          ),
          "--refused": refused.length,
        }}
      >
        {cursor !== undefined && <i class="cursor" style={{ left: percent(cursor - start) }} />}
        {lane.holds.filter(inSight).map((hold) => (
          <bdi
            key={`${hold.seat} ${hold.from}`}
            class="hold"
            style={placed(hold)}
            title={names[hold.seat]}
          >
            {hold.seat + 1} {names[hold.seat]}
          </bdi>
        ))}
        {waits.map((wait) => (
          <bdi
            key={`${wait.seat} ${wait.from} waits`}
            class="wait"
            style={{ ...placed(wait), "--row": wait.row }}
          >
            {names[wait.seat]}
          </bdi>
        ))}
        {refusals.map(({ seat, at }, index) => (
          <i
            key={index}
            class="refusal"
            style={{
              "--at": percent(at - start),
              "--row": refused.indexOf(seat),
              "--seat": seatColor(seat),
            }}
            title={`${names[seat]} was refused`}
          >
            {seat + 1}
          </i>
        ))}
      </div>
    </>
  );
}
