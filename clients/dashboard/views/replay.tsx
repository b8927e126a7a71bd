import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Frame, Match, PlaceEvent } from "../../../protocol/admin.ts";
import type { Page } from "../../../protocol/records.ts";
import { namesBySeat } from "../../../protocol/room_copy.ts";
import { Board, useStepEvents } from "../../ui/board.tsx";
import { Scrubber } from "../../ui/scrubber.tsx";
import { url } from "../api.ts";
import { count, moment, playTime } from "../format.ts";
import { useResource } from "../hooks.ts";
import { GameLabel, NameLink, Panel, Pending, View } from "../parts.tsx";
import { Rows } from "../table.tsx";
import { Timeline } from "../timeline.tsx";
import { Outcome } from "./matches.tsx";

/** Past the end of any match. */
export const LAST_STEP = Number.MAX_SAFE_INTEGER;

export function Replay({ subject: id }: { readonly subject: string }): VNode {
  const { value: match, problem } = useResource<Match>(url(["matches", id]), { fixed: true });
  if (!match) {
    return (
      <View title="Replay">
        <Pending problem={problem} />
      </View>
    );
  }
  const about = (
    <>
      <GameLabel game={match.game} /> in
      <NameLink to="rooms" name={match.room} />
      ended {moment(match.endedAt)}
    </>
  );
  const tools = <a class="button" href={url(["matches", id, "export"])}>Download replay</a>;
  return (
    <View title="Replay" about={about} tools={tools}>
      <div class="columns aside">
        <Playback id={id} />
        <Panel title="Standings" about={<Outcome {...match} />}>
          <Rows items={match.standings} label="Places">
            {({ place, name, score }) => ({
              "#Place": place,
              Player: <bdi>{name}</bdi>,
              "#Score": count(score),
            })}
          </Rows>
        </Panel>
      </div>
    </View>
  );
}

export function Playback({ id, from = 0 }: { readonly id: string; readonly from?: number }): VNode {
  const [step, setStep] = useState(from);
  const places = useResource<Page<PlaceEvent>>(url(["matches", id, "places"]), { fixed: true });
  const end = useResource<Frame>(
    places.value?.items.length ? url(["matches", id, "frames", LAST_STEP]) : null,
    { fixed: true },
  );
  const timed = useMemo(
    () => end.value && { ...end.value, now: end.value.at, places: places.value!.items },
    [end.value],
  );
  const { value: frame, problem } = useResource<Frame>(url(["matches", id, "frames", step]), {
    fixed: true,
  });
  const events = useStepEvents(frame);
  if (!frame) return <Pending problem={problem} />;
  const { game, view, options, lines, players, steps, at } = frame;
  return (
    <div class="stack">
      <div class="card playback">
        <Scrubber step={Math.min(step, steps)} steps={steps} onStep={setStep} />
        <time class="muted small number">{playTime(at)}</time>
      </div>
      {problem && <p class="banner danger" role="alert">{problem.message}</p>}
      <Board {...{ game, view, options, lines, events }} names={namesBySeat(players)} />
      {timed && <Timeline room={timed} running={false} cursor={at} />}
    </div>
  );
}
