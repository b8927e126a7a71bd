import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Recent } from "../../../games/contract/board.ts";
import { namesBySeat } from "../../../protocol/room_copy.ts";
import { Board, Emblem, remember } from "../../ui/board.tsx";
import { Scrubber } from "../../ui/scrubber.tsx";
import { useFetched, useVisit } from "../hooks.ts";
import { Title } from "../parts.tsx";
import { MatchSummary } from "./history.tsx";

export function Replay({ match }: { readonly match: string }): VNode {
  const visit = useVisit();
  const { t, client } = visit;
  const [step, setStep] = useState(0);
  const { value: frame, problem } = useFetched(
    () => client.request("replay", { match, step, text: true }),
    [step, visit.language],
  );
  // Only this step's events are shown, under ids that no earlier step had.
  const seen = useRef<readonly Recent[]>([]);
  const events = useMemo(() => {
    seen.current = remember(seen.current, frame?.events);
    return frame?.events.length ? seen.current.slice(-frame.events.length) : [];
  }, [frame]);

  if (!frame) return <p class="empty">{problem ?? t("loading")}</p>;
  const { game, view, players, options, lines, steps } = frame;
  return (
    <div class="stack narrow wide">
      <div class="title-bar">
        <Emblem game={game} />
        <div>
          <Title>{t("replay")}: {visit.gameName(game)}</Title>
          <MatchSummary {...frame} />
        </div>
      </div>
      <Scrubber step={step} steps={steps} onStep={setStep} />
      {problem && <p class="banner danger" role="alert">{problem}</p>}
      <Board {...{ game, view, options, lines, events }} names={namesBySeat(players)} />
    </div>
  );
}
