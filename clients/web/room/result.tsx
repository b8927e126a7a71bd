import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Translate } from "../../../games/contract/strings.ts";
import { namesBySeat } from "../../../protocol/follow.ts";
import type { MatchListing, State } from "../../sdk/mod.ts";
import { Icon } from "../../ui/icon.tsx";
import { reasonText } from "../../ui/reason.ts";
import { useVisit } from "../hooks.ts";
import { linkTo } from "../route.ts";
import { ownSeat } from "./standing.ts";

type Result = MatchListing["result"];

/** So many lines of a ranking are shown, and the reader's own. */
const PODIUM = 5;

/** Who won, as told to the reader in `seat`. */
export function verdict(
  { winners }: Result,
  names: readonly string[],
  seat: number | null,
  t: Translate,
): string {
  if (winners.length === 0) return t(names.length > 1 ? "draw" : "match_over");
  if (winners.length === 1 && winners[0] === seat) return t("you_win");
  const who = winners.map((winner) => names[winner]).join(", ");
  return t(winners.length === 1 ? "wins" : "share_win", { who });
}

function Rematch({ state }: { readonly state: State }): VNode | null {
  const visit = useVisit();
  const { t, client } = visit;
  const own = ownSeat(state);
  if (!own) return null;
  return (
    <button
      type="button"
      class="button primary"
      aria-disabled={own.rematch}
      onClick={() => own.rematch || visit.attempt(client.request("rematch"))}
    >
      {t(own.rematch ? "rematch_asked" : "rematch")}
    </button>
  );
}

export function ResultCard(
  { state, result }: { readonly state: State; readonly result: Result },
): VNode {
  const visit = useVisit();
  const { t, client } = visit;
  const card = useRef<HTMLElement>(null);
  useEffect(() => card.current!.scrollIntoView({ block: "nearest" }), []);
  const names = namesBySeat(state.players);
  const reason = reasonText(visit.gameInfo(state.game), result.reason, visit.language);
  const askers = state.players.filter(({ rematch, seat, bot }) =>
    rematch && !bot && seat !== state.seat
  );
  const ranking = result.ranking?.filter(({ seat }, index) =>
    index < PODIUM || seat === state.seat
  );
  return (
    <section ref={card} class="card result" aria-label={t("result")}>
      <div class="verdict">
        {result.winners.length > 0 && <Icon name="cup" />}
        <div role="alert">
          <h2>{verdict(result, names, state.seat, t)}</h2>
          <p class="reason">{reason}</p>
          {askers.length > 0 && (
            <p>
              <b>{t("wants_rematch", { who: askers.map(({ name }) => name).join(", ") })}</b>
            </p>
          )}
        </div>
      </div>
      <div class="row">
        <Rematch state={state} />
        <a class="button" href={linkTo("replay", state.match)}>{t("replay")}</a>
        <button type="button" class="button" onClick={() => visit.attempt(client.request("leave"))}>
          {t("to_lobby")}
        </button>
      </div>
      {ranking && (
        <ol class="podium" aria-label={t("ranking")}>
          {ranking.map(({ seat, place, score }) => (
            <li key={seat}>
              <span class="muted">{place}.</span> <bdi>{names[seat]}</bdi> <b>{score}</b>
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}
