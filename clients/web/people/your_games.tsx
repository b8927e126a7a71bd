import type { VNode } from "preact";
import { roomTitle } from "../../../protocol/tournament_wording.ts";
import type { SeatListing } from "../../sdk/mod.ts";
import { Emblem } from "../../ui/board.tsx";
import { Button } from "../../ui/button.tsx";
import { useTicks } from "../../ui/hooks.ts";
import { durationText } from "../../ui/units.ts";
import { useVisit } from "../hooks.ts";
import { Panel } from "../parts.tsx";

const UNITS_MS = [86_400_000, 3_600_000, 60_000];

/** In whole units, of which at least two are left. */
function roughly(ms: number): number {
  const unit = UNITS_MS.find((unit) => ms >= 2 * unit) ?? 1000;
  return Math.round(ms / unit) * unit;
}

function SeatLine(seat: SeatListing): VNode {
  const { room, game, status, yourTurn, turnMsLeft, holdMsLeft, others, fixture } = seat;
  const { t, language, gameName, send } = useVisit();
  const awaited = status === "waiting" && others.length > 0;
  const time = turnMsLeft &&
    t("people.time_left", { time: durationText(roughly(turnMsLeft), language) });
  return (
    <li>
      <Emblem game={game} />
      <div>
        <p>
          <b>{fixture ? roomTitle(seat, language) : gameName(game)}</b>{" "}
          <span class={yourTurn ? "badge good" : "badge"}>
            {t(yourTurn ? "your_turn" : `status.${status}`)}
          </span>{" "}
          {holdMsLeft !== undefined && (
            <span class="badge warn">
              {t("people.held", { time: durationText(roughly(holdMsLeft), language) })}
            </span>
          )}
        </p>
        <p class="muted small clipped">
          <bdi>{others.join(", ") || (fixture ? gameName(game) : room)}</bdi>
          {time ? ` · ${time}` : ""}
        </p>
      </div>
      <div class="row end">
        <Button
          look={yourTurn || awaited || holdMsLeft ? "small primary" : "small"}
          onClick={() => send("join", { room })}
        >
          {t("people.open")}
        </Button>
      </div>
    </li>
  );
}

export function YourGames(): VNode | null {
  const { t, client: { seats: elsewhere } } = useVisit();
  useTicks(elsewhere.some(({ turnMsLeft, holdMsLeft }) => turnMsLeft || holdMsLeft), 1000);
  if (elsewhere.length === 0) return null;
  return (
    <Panel title={t("people.your_games")}>
      <ul class="entries">{elsewhere.map((seat) => <SeatLine key={seat.room} {...seat} />)}</ul>
    </Panel>
  );
}
