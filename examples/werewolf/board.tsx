import { type BoardProps, classes, type GameBoard, SeatToken, useCountdown } from "parlor/board";
import type { Action, Event, View } from "./rules.ts";
import { advice, sentence } from "./words.ts";

/** With no seat it is the television, and with one a phone. The style sheet sizes each. */
function Board({ view, names, seat, t, running, act }: BoardProps<View, Action, Event>) {
  const { phase, round, players, targets, news, over } = view;
  const seconds = Math.ceil(useCountdown(view.msLeft, running) / 1000);
  return (
    <div class={`village ${phase} ${seat === null ? "television" : "phone"}`}>
      <header>
        <b>{t(phase, { round })}</b>
        {seat !== null && <span>{t("you_are", { role: t(players[seat]!.role!) })}</span>}
        {!over && (
          <b role="timer">{Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}</b>
        )}
      </header>
      <p role="status">
        {news && sentence(news, names, t)} <b>{advice(view, seat, t)}</b>
      </p>
      <div class="villagers">
        {players.map(({ alive, role }, target) => {
          const pickers = [...players.keys()].filter((other) => players[other]!.pick === target);
          return (
            <button
              key={target}
              type="button"
              class={classes({ dead: !alive, picked: pickers.includes(seat!) })}
              disabled={!act || !targets.includes(target)}
              onClick={() => act?.({ target })}
            >
              <span class="who">
                <SeatToken seat={target} /> <bdi>{names[target]}</bdi>
              </span>
              <small>
                {[role && t(role), !alive && t("dead")].filter(Boolean).join(", ")}
                {pickers.map((other) => (
                  <span
                    key={other}
                    role="img"
                    aria-label={t("voted", { name: names[other]!, target: names[target]! })}
                  >
                    <SeatToken seat={other} />
                  </span>
                ))}
              </small>
            </button>
          );
        })}
      </div>
    </div>
  );
}

export const board: GameBoard<View, Action, Event> = {
  Board,
  // Only what everyone is told makes a sound. A phone that rang at night would give its owner away.
  sound: ({ type }) => type === "eaten" || type === "hanged" ? "hit" : undefined,
};
