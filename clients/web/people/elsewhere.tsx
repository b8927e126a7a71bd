import type { VNode } from "preact";
import { isOnTurn } from "../../../games/contract/game.ts";
import { clockFace } from "../../../games/kit/clock_face.ts";
import { useTicks } from "../../ui/hooks.ts";
import { useVisit } from "../hooks.ts";
import { isPlaying } from "../room/standing.ts";
import { isHome, linkTo } from "../route.ts";
import { ParkingButton } from "./park.tsx";

/** A line for each quick match that the player would lose by staying on this screen. */
export function Elsewhere(): VNode | null {
  const { t, gameName, client, client: { state, seats }, navigation } = useVisit();
  const home = isHome(navigation.route) && !navigation.offer;
  // The lobby lists them itself.
  const held = home && !state ? [] : seats.filter(({ holdMsLeft }) => holdMsLeft !== undefined);
  useTicks(held.length > 0, 1000);
  if (client.status.type !== "online") return null;
  return (
    <>
      {state && !home && isPlaying(state) && !state.slow && (
        <p class="banner warn top-line row">
          {t("people.goes_on", { game: gameName(state.game) })}
          {isOnTurn(state.turns ?? state.turn, state.seat) && <b>{t("your_turn")}</b>}
          <a class="button small" href={linkTo("lobby")}>{t("people.open")}</a>
        </p>
      )}
      {held.map(({ room, game, holdMsLeft }) => (
        <div key={room} class="banner warn top-line row">
          {t("people.lapses", { game: gameName(game), time: clockFace(holdMsLeft!) })}
          <ParkingButton look="small" next={() => navigation.enter("join", room)}>
            {t("people.open")}
          </ParkingButton>
        </div>
      ))}
    </>
  );
}
