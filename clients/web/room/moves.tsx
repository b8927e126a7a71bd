import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { namesBySeat } from "../../../protocol/follow.ts";
import type { State } from "../../sdk/mod.ts";
import { boardTranslator } from "../../ui/board.tsx";
import { useBoard } from "../../ui/board_loader.ts";
import { useVisit } from "../hooks.ts";
import { Panel } from "../parts.tsx";

/** The moves that this page has seen, for a game whose board can write them down. */
export function Moves({ state }: { readonly state: State }): VNode | null {
  const { t, feed, language } = useVisit();
  const board = useBoard(state.game);
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [feed.record]);

  const words = boardTranslator(board, language);
  const names = namesBySeat(state.players);
  const moves = feed.record.flatMap(({ id, event }) => {
    const move = board?.notate?.(event, words);
    return move ? { id, ...move } : [];
  });
  if (moves.length === 0) return null;
  return (
    <Panel title={t("moves")}>
      <ol ref={list} class="moves" aria-label={t("moves")} tabIndex={0}>
        {moves.map(({ id, seat, text }) => (
          <li key={id}>
            <bdi class="clipped muted">{names[seat]}</bdi> <b>{text}</b>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
