import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { namesBySeat, standingMoves } from "../../../protocol/room_copy.ts";
import type { State } from "../../sdk/mod.ts";
import { boardTranslator } from "../../ui/board.tsx";
import { useBoard } from "../../ui/board_loader.ts";
import { Button } from "../../ui/button.tsx";
import { useFetched, useVisit } from "../hooks.ts";
import { Panel } from "../parts.tsx";

/** The way back to earlier positions, and the moves so far if the board can write them down. */
export function Moves({ state }: { readonly state: State }): VNode {
  const visit = useVisit();
  const { t, client, language } = visit;
  const board = useBoard(state.game);
  const list = useRef<HTMLOListElement>(null);
  const [reading, setReading] = useState(false);
  // Once it has been asked, the client keeps them.
  useFetched(() => board?.notate ? client.request("moves") : Promise.resolve(null), [
    board,
    state.match,
  ]);
  const words = boardTranslator(board, language);
  // Where seats change hands, a move may not be that of whoever sits there now.
  const names = state.seats.dropIn ? [] : namesBySeat(state.players);
  const moves = useMemo(
    () =>
      standingMoves(client.moves ?? []).flatMap(({ seq, events }) =>
        events.flatMap((event, at) => {
          const move = board?.notate?.(event, words);
          return move ? { id: `${seq} ${at}`, seq, ...move } : [];
        })
      ),
    [client.moves, board, language],
  );
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [moves]);

  // The client fetches the pages after the first by itself.
  useEffect(() => {
    if (!reading || !client.moves) return;
    setReading(false);
    const standing = standingMoves(client.moves);
    const shown = visit.pastSeq ?? standing.at(-1)?.seq ?? 0;
    visit.lookBack(standing.findLast(({ seq }) => seq < shown)?.seq ?? 0);
  }, [reading, client.moves]);
  useEffect(() => setReading(false), [state.match]);

  async function stepBack(): Promise<void> {
    setReading(true);
    if (!client.moves && !await visit.send("moves")) setReading(false);
  }

  return (
    <Panel title={t("moves")}>
      {moves.length > 0 && (
        <ol ref={list} class="moves" aria-label={t("moves")}>
          {moves.map(({ id, seq, seat, text }) => (
            <li key={id}>
              <button
                type="button"
                class="plain"
                aria-current={seq === visit.pastSeq}
                onClick={() => visit.lookBack(seq)}
              >
                <bdi class="muted">{names[seat]}</bdi> <b>{text}</b>
              </button>
            </li>
          ))}
        </ol>
      )}
      <Button look="small" onClick={stepBack}>
        {t(reading && !client.moves ? "loading" : "step_back")}
      </Button>
    </Panel>
  );
}
