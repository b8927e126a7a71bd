import { type BoardProps, classes, type GameBoard } from "parlor/board";
import type { Action, Trick, View } from "./game.ts";

function Board({ view, names, seat: own, t, act }: BoardProps<View, Action, Trick>) {
  const { teams, hand, card, ready, prize, last, points, hands } = view;
  return (
    <>
      <p class="points">{t("points", points)}</p>
      <ul class="seats">
        {teams.map((team, seat) => (
          <li key={seat} class={team}>
            <bdi>{names[seat]}</bdi>
            <small>{t(`wish.team.${team}`)} {hands?.[seat]?.join(" ")}</small>
            <span class={classes({ "playing-card": true, down: ready[seat], slot: !ready[seat] })}>
              {seat === own && card}
              {ready[seat] && <span class="visually-hidden">{t("ready")}</span>}
            </span>
          </li>
        ))}
      </ul>
      <p class="board-note" role="status">
        {last &&
          t(`trick.${last.winner ?? "tied"}`, { prize: last.prize, cards: last.cards.join(", ") })}
        {" "}
        {prize !== null && <b>{t("prize", { prize })}</b>}
      </p>
      <div class="hand">
        {hand.map((value, index) => (
          <button
            key={index}
            type="button"
            class="playing-card"
            aria-label={t("play", { card: value })}
            disabled={!act || card !== null}
            onClick={() => act?.({ type: "play", card: value })}
          >
            {value}
          </button>
        ))}
      </div>
    </>
  );
}

export const board: GameBoard<View, Action, Trick> = { Board };
