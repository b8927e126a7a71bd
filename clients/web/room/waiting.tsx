import type { VNode } from "preact";
import { describeAbsence, describeNext, isHost } from "../../../protocol/terms.ts";
import { describeAwaited } from "../../../protocol/tournament_wording.ts";
import { Button } from "../../ui/button.tsx";
import { useFetched, useVisit } from "../hooks.ts";
import { Rules } from "../rules.tsx";
import { EntryNote } from "../tournaments/entries.tsx";
import { BotLevels } from "./bot_levels.tsx";
import { Invitation } from "./invitation.tsx";
import { ownSeat, type RoomProps } from "./standing.ts";
import { Wishes } from "./wishes.tsx";

/** So many chairs are drawn at most. The list of players has everyone. */
const CHAIRS = 8;

function Chairs({ state: { players, seats } }: RoomProps): VNode {
  const { t } = useVisit();
  const count = Math.min(CHAIRS, seats.max, Math.max(seats.min, players.length + 1));
  return (
    <div class="chairs" aria-hidden="true">
      {Array.from({ length: count }, (_, index) => {
        const player = players[index];
        return (
          <p key={index} class={player ? "chair taken" : "chair"}>
            <span>{player ? [...player.name][0] : "?"}</span>
            <bdi class="clipped">{player?.name ?? t("free_seat")}</bdi>
          </p>
        );
      })}
    </div>
  );
}

/** A room before its match: who is here, and what can be done to get going. */
export function Waiting({ state }: RoomProps): VNode {
  const { t, client, send } = useVisit();
  const { players, seats, room } = state;
  const own = ownSeat(state);
  const entry = client.entries.find((one) => one.tournament === state.fixture?.tournament);
  const absence = describeAbsence(state, t);
  const hosting = isHost(state);
  const spare = players.length < seats.max;
  // Only the server knows whom reserved seats are for.
  const { value: welcome = !state.for } = useFetched(
    async () => !state.for || !own && (await client.request("peek", { room })).open,
    [spare, !own],
  );
  const enough = players.length >= seats.min;
  const heading = !enough || spare && !seats.needsReady ? "waiting_players" : "waiting_ready";
  return (
    <div class="board waiting">
      <h2>{describeAwaited(state, t) ?? t(state.screen && enough ? "screen.waits" : heading)}</h2>
      <p>{describeNext(state, t)}</p>
      {entry && <EntryNote entry={entry} />}
      {!state.fixture && <Chairs state={state} />}
      {absence && <p role="status">{absence}</p>}
      <Wishes state={state} />
      <p class="muted">{t("seats_taken", { count: players.length, max: seats.max })}</p>
      <div class="row">
        {own && seats.needsReady && !state.tournament && !state.screen && (
          <Button
            look="primary"
            aria-disabled={own.ready}
            onClick={() => send("ready")}
          >
            {t(own.ready ? "you_are_ready" : "ready")}
          </Button>
        )}
        {hosting && enough && spare && (
          <Button look="primary" onClick={() => send("start")}>{t("start")}</Button>
        )}
        {!own && spare && welcome && !state.tournament && (
          <Button
            look="primary"
            onClick={() => send("join", { room })}
          >
            {t("take_seat")}
          </Button>
        )}
      </div>
      {spare && !state.tournament && !state.screen && (
        <section>
          <h3>{t("invite_friend")}</h3>
          <Invitation room={room} />
        </section>
      )}
      {hosting && spare && (
        <section>
          <h3>{t("add_bot")}</h3>
          <BotLevels onPick={(level) => send("bot", { level })} />
        </section>
      )}
      {(seats.needsReady || state.screen) && (
        <section class="small">
          <h3>{t("rules")}</h3>
          <Rules game={state.game} />
        </section>
      )}
    </div>
  );
}
