import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { namesBySeat } from "../../../protocol/room_copy.ts";
import { Board, Emblem, useStepEvents } from "../../ui/board.tsx";
import { Scrubber } from "../../ui/scrubber.tsx";
import { Title } from "../../ui/title.tsx";
import { useFetched, useVisit } from "../hooks.ts";
import { MatchSummary } from "./history.tsx";

export function Replay({ match }: { readonly match: string }): VNode {
  const { t, client, language, gameName } = useVisit();
  const [step, setStep] = useState(0);
  const { value: frame, problem } = useFetched(
    () => client.request("replay", { match, step, text: true }),
    [step, language],
  );
  const events = useStepEvents(frame);
  if (!frame) return <p class="empty">{problem ?? t("loading")}</p>;
  const { game, view, players, options, lines, steps, takenBackBy } = frame;
  const names = namesBySeat(players);
  return (
    <div class="stack narrow wide">
      <div class="title-bar">
        <Emblem game={game} />
        <div>
          <Title>{t("replay")}: {gameName(game)}</Title>
          <MatchSummary {...frame} />
        </div>
      </div>
      <Scrubber step={step} steps={steps} onStep={setStep} />
      {problem && <p class="banner danger" role="alert">{problem}</p>}
      <Board {...{ game, view, options, lines, events, names }} />
      <p role="status">
        {takenBackBy !== undefined && t("notice.taken_back", { name: names[takenBackBy] })}
      </p>
    </div>
  );
}
