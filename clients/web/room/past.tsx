import type { VNode } from "preact";
import { namesBySeat, standingMoves } from "../../../protocol/room_copy.ts";
import type { State } from "../../sdk/mod.ts";
import { Board } from "../../ui/board.tsx";
import { Button } from "../../ui/button.tsx";
import { Scrubber } from "../../ui/scrubber.tsx";
import { useFetched, useVisit } from "../hooks.ts";

interface Props {
  readonly state: State;
  readonly seq: number;
}

/** An earlier position of the room's match, in place of its board. The match goes on meanwhile. */
export function Past({ state, seq }: Props): VNode {
  const visit = useVisit();
  const { t, client } = visit;
  const { value, problem } = useFetched(
    () => client.request("position", { seq, text: true }),
    [seq, visit.language],
  );
  const stops = [0, ...standingMoves(client.moves ?? []).map((move) => move.seq)];
  return (
    <>
      <div class="past">
        <Scrubber
          step={stops.findLastIndex((stop) => stop <= seq)}
          steps={stops.length - 1}
          onStep={(step) => visit.lookBack(stops[step])}
        />
        <Button look="small primary" onClick={() => visit.lookBack(null)}>{t("to_present")}</Button>
      </div>
      {problem && <p class="banner danger" role="alert">{problem}</p>}
      {!value && !problem && <p role="status">{t("loading")}</p>}
      {value && value.view !== null && (
        <Board
          game={state.game}
          view={value.view}
          lines={value.lines}
          names={value.names ?? namesBySeat(state.players)}
          seat={value.seat}
          options={state.options}
        />
      )}
    </>
  );
}
